package io.warpbay.cuda.emit;

import static java.util.Objects.requireNonNull;

import io.warpbay.cuda.driver.Words;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.device.WorkQueue;
import io.warpbay.internal.device.Workers;
import io.warpbay.internal.memory.Iteration;
import io.warpbay.internal.memory.View;
import io.warpbay.internal.program.Factoring;
import io.warpbay.internal.program.Program;
import io.warpbay.kernel.Grid;
import java.util.List;

/** One of a built-in kernel's functions, with the grid and the arguments for one use of it. */
public record Launch(KernelSpec kernel, int function, Grid grid, Words arguments) {
    /** Of the shared memory of a block, what {@code scatter.cu} may take for sums of its own. */
    private static final int MOST_SUM_BYTES = 32 << 10;

    /** Enough blocks to fill any GPU, and few enough for merging their sums to be cheap. */
    private static final int SUMMING_BLOCKS = 1024;

    private static final int SCATTERED_PER_THREAD = 4;

    /** Creates a launch of the kernel's first function. */
    Launch(KernelSpec kernel, long blocks, Words arguments) {
        this(kernel, 0, Operands.grid(blocks), arguments);
    }

    /** Tells whether it only goes on with the work of the launch before it. */
    public boolean continues() {
        return function > 0 || kernel.template() == KernelSpec.Template.FINISH;
    }

    /** Plans {@link WorkQueue#scatter}. */
    public static Launch ofScatter(Program program) {
        Operands operands = new Operands(program.inputs());
        Iteration walk = operands.walk(program.space(), 0, program.space().rank());
        long blocks = Workers.pieces(walk.size(), (long) SCATTERED_PER_THREAD * Operands.THREADS);
        long targets = requireNonNull(program.indexed()).vector().layout().size();
        long bytes = targets * program.type().bytes();
        boolean summing = program.steps().last().op() == Op.PUT_SUM
                && bytes <= MOST_SUM_BYTES
                && walk.size() > 4 * targets * Math.min(blocks, SUMMING_BLOCKS);
        return new Launch(
                new KernelSpec(
                        KernelSpec.Template.SCATTER,
                        program.steps(),
                        operands.shape(walk, null, SCATTERED_PER_THREAD, false),
                        summing ? 1 : 0),
                0,
                summing
                        ? Operands.grid(Math.min(blocks, SUMMING_BLOCKS)).withSharedBytes((int) (bytes + 15) / 16 * 16)
                        : Operands.grid(blocks),
                operands.append(operands.arguments(program), walk));
    }

    /** Plans the factoring of a stack. Small blocks spread a few thousand matrices over all multiprocessors. */
    @SuppressWarnings("EnumOrdinal") // the kernel has the same order
    public static Launch ofStack(Factoring what, List<View> arrays) {
        int threads = 32;
        Program reading = Program.reading(arrays.get(0));
        Words arguments = new Operands(arrays).arguments(reading);
        Layout first = arrays.get(0).layout();
        Layout second = arrays.get(1).layout();
        long count = first.length(2);
        return new Launch(
                new KernelSpec(
                        KernelSpec.Template.FACTOR,
                        reading.steps(),
                        new KernelSpec.Shape(arrays.size(), 0, 1, false, 1, 1, true),
                        what.ordinal()),
                0,
                Grid.of(Math.toIntExact(Workers.pieces(count, threads)), threads),
                arguments
                        .add(count)
                        .add(first.length(0))
                        .add(first.length(1))
                        .add(second.rank() == 3 ? second.length(1) : 0));
    }

    /** Plans {@link WorkQueue#matmul}. */
    public static Launch ofMatmul(View a, View b, View output) {
        int tile = 64;
        int down = output.layout().rank() - 2;
        Operands operands = new Operands(List.of(a, b, output));
        Iteration stack = operands.walk(output.layout(), 0, down);
        Program reading = Program.reading(a);
        Words arguments = operands.append(operands.arguments(reading), stack);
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
                        new KernelSpec.Shape(3, 0, 1, false, stack.rank(), 1, true),
                        0),
                stack.size() * Workers.pieces(rows, tile) * Workers.pieces(columns, tile),
                arguments);
    }
}
