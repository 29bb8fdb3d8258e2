package io.warpbay.cuda.codegen;

import io.warpbay.array.DType;
import io.warpbay.cuda.driver.Words;
import io.warpbay.internal.backend.Iteration;
import io.warpbay.internal.backend.Memory;
import io.warpbay.internal.backend.Parts;
import io.warpbay.internal.backend.Program;
import io.warpbay.internal.backend.ReducedAxes;
import io.warpbay.internal.backend.Reduction;
import io.warpbay.internal.backend.View;
import io.warpbay.internal.backend.WorkQueue;
import java.util.List;

/**
 * How a reduction is spread over threads. Some threads of a block share an output; if it has more values than they
 * should add one by one, several blocks take a part each, and a second kernel combines the parts. For floating-point
 * sums and products all of that follows from the shape and the type alone, so fusion changes no bit.
 */
public final class ReductionPlan {
    /** The size of the largest {@code State} in {@code reduce.cuh}. */
    private static final int STATE_BYTES = 16;

    private static final int PACKS_PER_THREAD = 16;
    private static final int ROWS_PER_THREAD = 64;

    private final Program program;
    private final Operands operands;
    private final Iteration kept;
    private final Iteration reduced;
    private final KernelSpec kernel;
    private final int sharers;
    private final long partLength;
    private final long parts;
    private final long tiles;

    /** Plans {@link WorkQueue#reduce}. */
    public ReductionPlan(Reduction reduction, Program program, ReducedAxes axes) {
        this.program = program;
        DType type = program.type();
        operands = new Operands(
                program.inputs().isEmpty()
                        ? List.of(new View(Memory.NONE, type, program.space().compact()))
                        : program.inputs());
        kept = new Iteration(program.space(), axes.kept(), operands.views());
        reduced = new Iteration(program.space(), axes.reduced(), operands.views());
        int width = Parts.typeOf(type).isFloating()
                ? Operands.VECTOR_BYTES / type.bytes()
                : Math.min(8, operands.naturalWidth());
        if (axes.runsAlongRows()) {
            long packs = Operands.pieces(reduced.size(), width);
            sharers = sharersFor(packs);
            partLength = (long) sharers * PACKS_PER_THREAD;
            parts = Operands.pieces(packs, partLength);
            tiles = Operands.pieces(kept.size(), Operands.THREADS / sharers);
            kernel = new KernelSpec(
                    KernelSpec.Template.ROWS,
                    program.steps(),
                    reduction,
                    operands.shape(reduced, kept, width, reduced.rank() == 1 || reduced.innerLength() % width == 0));
        } else {
            long packs = Operands.pieces(kept.size(), width);
            sharers = Math.min(sharersFor(reduced.size()), Operands.THREADS / powerOfTwoFor(Math.min(32, packs)));
            partLength = (long) sharers * ROWS_PER_THREAD;
            parts = Operands.pieces(reduced.size(), partLength);
            tiles = Operands.pieces(packs, Operands.THREADS / sharers);
            kernel = new KernelSpec(
                    KernelSpec.Template.COLUMNS,
                    program.steps(),
                    reduction,
                    operands.shape(kept, reduced, width, kept.innerLength() % width == 0));
        }
    }

    /** Returns the size of the memory for the parts' results, which is zero if one kernel does it all. */
    public long scratchBytes() {
        return parts == 1 ? 0 : parts * kept.size() * STATE_BYTES;
    }

    /** Returns the launch of the function that reads the values. */
    public Launch first(long output, long scratch) {
        Words arguments = operands.arguments(program);
        boolean rows = kernel.template() == KernelSpec.Template.ROWS;
        operands.append(arguments, rows ? reduced : kept);
        operands.append(arguments, rows ? kept : reduced);
        return new Launch(
                kernel, Operands.grid(tiles * parts), results(arguments.add(partLength), output, scratch, sharers));
    }

    /** Returns the launch of the function that combines the parts. */
    public Launch second(long output, long scratch) {
        int finishers = sharersFor(parts);
        return new Launch(
                kernel,
                Operands.grid(Operands.pieces(kept.size(), Operands.THREADS / finishers)),
                results(new Words(), output, scratch, finishers));
    }

    /** Appends the struct {@code Results}. */
    private Words results(Words words, long output, long scratch, int threadsEach) {
        return words.add(output)
                .add(scratch)
                .add(kept.size())
                .add(reduced.size())
                .add(parts)
                .add(Integer.numberOfTrailingZeros(threadsEach));
    }

    /** Gives each thread about four items, so that its loads overlap. */
    private static int sharersFor(long items) {
        return powerOfTwoFor(Math.min(Operands.THREADS, Operands.pieces(items, 4)));
    }

    private static int powerOfTwoFor(long count) {
        return Integer.highestOneBit(2 * (int) count - 1);
    }
}
