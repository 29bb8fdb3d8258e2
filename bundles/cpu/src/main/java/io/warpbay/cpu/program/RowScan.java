package io.warpbay.cpu.program;

import io.warpbay.cpu.loops.Elements;
import io.warpbay.cpu.loops.Values;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.device.Workers;
import io.warpbay.internal.memory.Iteration;
import io.warpbay.internal.memory.View;
import io.warpbay.internal.program.Program;
import java.util.stream.IntStream;

/** Running sums, products, minima or maxima along rows. Floating-point types accumulate in double precision. */
public final class RowScan {
    private RowScan() {}

    public static void run(Workers workers, Reduction reduction, Program program, View output) {
        Layout space = program.space();
        long length = space.length(space.rank() - 1);
        long each = Workers.pieces(Values.GRAIN, length) * length;
        Iteration walk = new Iteration(space, IntStream.range(0, space.rank()).toArray(), program.inputs());
        workers.forEach(Workers.pieces(space.size(), each), () -> {
            Evaluator evaluator = new Evaluator(program, walk);
            Elements target = new Elements(output);
            Values total = new Values(program.type(), 1);
            Values totals = new Values(program.type(), Values.BLOCK);
            return piece -> {
                long end = Math.min(space.size(), (piece + 1) * each);
                long place = 0;
                for (long start = piece * each; start < end; start += Values.BLOCK) {
                    int count = (int) Math.min(Values.BLOCK, end - start);
                    Values values = evaluator.evaluate(start, count);
                    for (int i = 0; i < count; i++, place = place + 1 == length ? 0 : place + 1) {
                        if (place == 0) {
                            total.set(0, values, i);
                        } else {
                            total.combine(reduction, 0, values, i);
                        }
                        totals.set(i, total, 0);
                    }
                    totals.narrow(count);
                    target.store(start, 1, totals, 0, count);
                }
            };
        });
    }
}
