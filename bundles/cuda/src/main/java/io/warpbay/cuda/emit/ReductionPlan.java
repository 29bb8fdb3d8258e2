package io.warpbay.cuda.emit;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.DType;
import io.warpbay.cuda.driver.Words;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.compiler.kernel.Rows;
import io.warpbay.internal.compiler.kernel.Stages;
import io.warpbay.internal.compiler.kernel.Steps;
import io.warpbay.internal.compiler.layout.ReducedAxes;
import io.warpbay.internal.device.WorkQueue;
import io.warpbay.internal.device.Workers;
import io.warpbay.internal.memory.Iteration;
import io.warpbay.internal.program.Program;
import io.warpbay.kernel.Grid;
import java.util.List;

/**
 * How a kernel with reductions is spread over threads. Some threads of a block share a row; if it is too long for them,
 * several blocks take a part each, and a second kernel combines the parts. Where the order can change a result, all of
 * that follows from the form of the rows alone, so fusion changes no bit.
 */
public final class ReductionPlan implements Plan {
    /** The size of the largest state in {@code states.cuh}, for values of less than eight bytes; else half. */
    private static final int STATE_BYTES = 16;

    private static final int PACKS_PER_THREAD = 16;
    private static final int LINES_PER_THREAD = 64;

    /** So many fill any GPU, so more would only have to be combined. */
    private static final int ENOUGH_THREADS = 1 << 18;

    /** What the threads on a multiprocessor may keep between stages, which is three quarters of its registers. */
    private static final int MOST_KEPT_BYTES = 192 << 10;

    /** The most steps that a thread may have when those of all its elements are unrolled. */
    private static final int MOST_KEPT_STEPS = 2048;

    private final Program program;
    private final Operands operands;
    private final Iteration along;
    private final Iteration across;
    private final KernelSpec kernel;
    private final long rowCount;
    private final int sharers;
    private final long partLength;
    private final long parts;
    private final long tiles;

    /** Plans {@link WorkQueue#reduce}. */
    public ReductionPlan(Program program) {
        this.program = program;
        Rows rows = requireNonNull(program.rows());
        ReducedAxes axes = rows.axesOf(program.space());
        operands = new Operands(program.views());
        along = new Iteration(program.space(), rows.areColumns() ? axes.kept() : axes.reduced(), operands.views());
        across = new Iteration(program.space(), rows.areColumns() ? axes.reduced() : axes.kept(), operands.views());
        rowCount = rows.count();
        int width = rows.orderBytes() > 0
                ? Operands.VECTOR_BYTES / rows.orderBytes()
                : Math.min(8, new Operands(program.inputs()).naturalWidth());
        if (rows.areColumns()) {
            if (rows.lineLength() % width != 0) {
                // A thread that has all coordinates of a point computes what they share only once.
                width = rows.lineLength() < Rows.FEW ? (int) rows.lineLength() : 1;
            }
            int neighbours = Operands.powerOfTwoFor(Math.min(32, rows.neighbours() / width));
            int needed = Operands.powerOfTwoFor(Workers.pieces(ENOUGH_THREADS, rowCount / width));
            sharers = Math.min(
                    Math.min(needed, Operands.THREADS / neighbours), sharersFor(rows.length() / (width == 1 ? 4 : 1)));
            partLength = (long) sharers * LINES_PER_THREAD;
            parts = Workers.pieces(rows.length(), partLength);
            tiles = Workers.pieces(rowCount / width, Operands.THREADS / sharers);
            kernel = kernelOf(
                    KernelSpec.Template.COLUMNS, width, (stillViews() << 1) | (isPlainSum(program.steps()) ? 1 : 0));
        } else {
            long packs = Workers.pieces(rows.length(), width);
            boolean isLong = rows.allowPasses() && packs > (long) Operands.THREADS * PACKS_PER_THREAD;
            KernelSpec.Template template = isLong ? KernelSpec.Template.LONG_ROWS : KernelSpec.Template.ROWS;
            sharers = isLong ? template.threads() : sharersFor(packs);
            partLength = rows.allowPasses() ? packs : (long) sharers * PACKS_PER_THREAD;
            parts = Workers.pieces(packs, partLength);
            tiles = Workers.pieces(rowCount, template.threads() / sharers);
            int kept = keptPacks(Workers.pieces(packs, sharers), width, isLong ? sharers : 2 * Operands.THREADS);
            // The last pack of such a row lies off its boundary, even where the others do not.
            boolean isRagged = kept > 0 && along.innerLength() % width != 0;
            kernel = isRagged
                    ? new KernelSpec(
                            template, program.steps(), operands.unalignedShape(along, across, width), 2 * kept + 1)
                    : kernelOf(template, width, 2 * kept);
        }
    }

    @Override
    public long scratchBytes() {
        if (parts == 1) {
            return 0;
        }
        long each = 0;
        for (int reduction : program.steps().stages().passes().get(0).reductions()) {
            DType type = program.steps().get(program.steps().get(reduction).a()).type();
            each += type.bytes() < Long.BYTES ? STATE_BYTES : 2 * STATE_BYTES;
        }
        return parts * rowCount * each;
    }

    @Override
    public List<Launch> launches(long scratch) {
        Launch first = new Launch(
                kernel,
                0,
                Grid.of(Math.toIntExact(tiles * parts), kernel.template().threads()),
                arguments(sharers, scratch));
        if (parts == 1) {
            return List.of(first);
        }
        int finishers = sharersFor(parts);
        Grid grid = Operands.grid(Workers.pieces(rowCount, Operands.THREADS / finishers));
        return List.of(first, new Launch(kernel.finishing(), 0, grid, arguments(finishers, scratch)));
    }

    private KernelSpec kernelOf(KernelSpec.Template template, int width, int variant) {
        boolean packed = along.rank() == 1 || along.innerLength() % width == 0;
        return new KernelSpec(template, program.steps(), operands.shape(along, across, width, packed), variant);
    }

    /**
     * Returns the packs that a thread keeps in registers, or zero. They are rounded up, so that few kernels serve all.
     *
     * @param resident the threads for which a multiprocessor must still have room
     */
    private int keptPacks(long packs, int width, int resident) {
        Stages stages = program.steps().stages();
        long kept = packs <= 4 ? packs : Workers.pieces(packs, 4) * 4;
        boolean fits = kept <= PACKS_PER_THREAD
                && kept * width * stages.carriedBytes() * resident <= MOST_KEPT_BYTES
                && kept * width * program.steps().size() <= MOST_KEPT_STEPS;
        boolean hasPacks = along.innerLength() % width == 0 || (along.rank() == 1 && along.size() > width);
        return fits && stages.passes().size() > 1 && hasPacks ? (int) kept : 0;
    }

    /** Returns a bit for each input that is the same on all lines. */
    private int stillViews() {
        int still = 0;
        for (int view = 0; view < program.inputs().size(); view++) {
            long strides = 0;
            for (int axis = 0; axis < across.rank(); axis++) {
                strides |= across.stride(view, axis);
            }
            still |= strides == 0 ? 1 << view : 0;
        }
        return still;
    }

    private Words arguments(int threadsEach, long scratch) {
        return operands.append(operands.append(operands.arguments(program), along), across)
                .add(partLength)
                .add(parts)
                .add(Integer.numberOfTrailingZeros(threadsEach))
                .add(scratch);
    }

    private static boolean isPlainSum(Steps steps) {
        Reduction reduction = steps.get(1).reduction();
        return steps.size() == 3
                && (reduction == Reduction.SUM || reduction == Reduction.MEAN)
                && steps.last().type() == DType.FLOAT32;
    }

    /** Gives each thread about four items, so that its loads overlap. */
    private static int sharersFor(long items) {
        return Operands.powerOfTwoFor(Math.min(Operands.THREADS, Workers.pieces(items, 4)));
    }
}
