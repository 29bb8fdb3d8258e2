package io.warpbay.cuda.codegen;

import io.warpbay.cuda.driver.Words;
import io.warpbay.internal.backend.Iteration;
import io.warpbay.internal.backend.Program;
import io.warpbay.internal.backend.Reduction;
import io.warpbay.internal.backend.View;
import io.warpbay.internal.backend.WorkQueue;
import io.warpbay.kernel.Grid;
import java.util.List;
import java.util.stream.IntStream;

/** A built-in kernel, with the grid and the arguments for one use of it. */
public record Launch(KernelSpec kernel, Grid grid, Words arguments) {
    /** Plans {@link WorkQueue#map}. */
    public static Launch ofMap(Program program, View output) {
        Operands operands = new Operands(program.inputsAnd(output));
        Iteration walk = new Iteration(program.space(), output.layout().axesInMemoryOrder(), operands.views());
        int width = operands.naturalWidth();
        // Without vector stores, it is neighbouring threads that should write neighbouring elements.
        if ((walk.rank() > 1 && walk.innerLength() % width != 0)
                || operands.access(program.inputs().size(), walk, null, width) != KernelSpec.Access.VECTOR) {
            width = 1;
        }
        Words arguments = operands.arguments(program);
        operands.append(arguments, walk);
        return new Launch(
                new KernelSpec(
                        KernelSpec.Template.MAP,
                        program.steps(),
                        Reduction.SUM,
                        operands.shape(walk, null, width, true)),
                Operands.grid(Operands.pieces(walk.size(), (long) width * Operands.THREADS)),
                arguments);
    }

    /** Plans {@link WorkQueue#matmul}. */
    public static Launch ofMatmul(View a, View b, View output) {
        int tile = 64;
        int down = output.layout().rank() - 2;
        Operands operands = new Operands(List.of(a, b, output));
        Iteration stack =
                new Iteration(output.layout(), IntStream.range(0, down).toArray(), operands.views());
        Program reading = Program.reading(a);
        Words arguments = operands.arguments(reading);
        operands.append(arguments, stack);
        long rows = output.layout().length(down);
        long columns = output.layout().length(down + 1);
        arguments.add(rows).add(columns).add(b.layout().length(down));
        operands.views()
                .forEach(view -> arguments
                        .add(view.layout().stride(down))
                        .add(view.layout().stride(down + 1)));
        return new Launch(
                new KernelSpec(
                        KernelSpec.Template.MATMUL,
                        reading.steps(),
                        Reduction.SUM,
                        new KernelSpec.Shape(3, 0, 1, false, stack.rank(), 1, true)),
                Operands.grid(stack.size() * Operands.pieces(rows, tile) * Operands.pieces(columns, tile)),
                arguments);
    }
}
