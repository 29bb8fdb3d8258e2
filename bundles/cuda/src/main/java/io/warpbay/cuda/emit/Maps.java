package io.warpbay.cuda.emit;

import io.warpbay.cuda.driver.Words;
import io.warpbay.cuda.stream.OrderedMemory;
import io.warpbay.internal.device.WorkQueue;
import io.warpbay.internal.device.Workers;
import io.warpbay.internal.memory.Iteration;
import io.warpbay.internal.memory.Memory;
import io.warpbay.internal.memory.View;
import io.warpbay.internal.program.Program;
import io.warpbay.kernel.Grid;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses how the threads of an element-wise kernel walk through memory. */
public final class Maps {
    /** The least and the greatest length of a tile's sides. Long rows waste the least where they lie off alignment. */
    private static final int SHORT_SIDE = 32;

    private static final int LONG_SIDE = 256;

    /** Where rows begin on a sector of the memory, square tiles move four-byte elements the fastest. */
    private static final int SQUARE_SIDE = 64;

    private static final int SECTOR_BYTES = 32;

    /** What the elements of all staged views may take together, for their tiles to fit in shared memory. */
    private static final int MOST_STAGED_BYTES = 8;

    /** Less than this stays in the caches, in whatever order it is read. */
    private static final long WORTH_TILES = 1 << 16;

    /** On a shorter line, too many threads would have to take its end element by element. */
    private static final long LONG_LINE = 1024;

    private Maps() {}

    /** Plans {@link WorkQueue#map}. */
    public static Launch of(Program program) {
        Launch launch = program.planSlot().plan instanceof Planned earlier ? earlier.repeatedFor(program) : null;
        if (launch == null) {
            launch = plan(program, new Operands(program.views()));
            program.planSlot().plan = new Planned(
                    launch.kernel(), launch.grid(), launch.arguments().toArray());
        }
        return launch;
    }

    private static Launch plan(Program program, Operands operands) {
        Iteration walk =
                new Iteration(program.space(), program.outputs().get(0).layout().axesInMemoryOrder(), operands.views());
        boolean gathers = program.steps().gathers();
        if (walk.rank() > 1 && walk.size() >= WORTH_TILES && walk.innerLength() >= SHORT_SIDE && !gathers) {
            for (int view = 0; view < program.inputs().size(); view++) {
                int axis = crossingAxis(operands, walk, view);
                if (axis >= 0) {
                    return tiled(program, operands, walk, axis);
                }
            }
        }
        int width = operands.naturalWidth();
        boolean packed = !gathers && (walk.rank() == 1 || walk.innerLength() % width == 0);
        for (int view = 0; packed && view < operands.views().size(); view++) {
            KernelSpec.Access access = operands.access(view, walk, null, width);
            packed = view < program.inputs().size()
                    ? (access != KernelSpec.Access.STRIDED && access != KernelSpec.Access.DENSE)
                            || operands.views().get(view).memory() == Memory.NONE
                    : access == KernelSpec.Access.VECTOR;
        }
        // Without vectors, it is neighbouring threads that should take neighbouring elements.
        if (!packed) {

            width = Math.max(4, Math.min(8, width));
            if (walk.rank() > 1 && walk.innerLength() >= LONG_LINE) {
                // Finding the place takes the longer the more views there are, and gathers need many.
                return byLines(program, operands, walk, gathers ? 8 : width);
            }
        }
        return new Launch(
                new KernelSpec(KernelSpec.Template.MAP, program.steps(), operands.shape(walk, null, width, packed), 0),
                Workers.pieces(walk.size(), (long) width * Operands.THREADS),
                operands.append(operands.arguments(program), walk));
    }

    private static Launch byLines(Program program, Operands operands, Iteration walk, int width) {
        KernelSpec.Template template = KernelSpec.Template.MAP_LINES;
        long accesses = 0;
        for (int view = 0; view < operands.views().size(); view++) {
            accesses |= KernelSpec.Access.singly(walk.innerStride(view)).bitsFor(view);
        }
        long stretches = Workers.pieces(walk.innerLength(), (long) width * template.spacing());
        KernelSpec.Shape shape = new KernelSpec.Shape(
                operands.views().size(), accesses, width, false, walk.rank(), 1, operands.isWide(walk.size()));
        return new Launch(
                new KernelSpec(template, program.steps(), shape, 0),
                Workers.pieces(walk.size() / walk.innerLength() * stretches, Operands.THREADS / template.spacing()),
                Operands.appendAxis(operands.append(operands.arguments(program), walk), stretches));
    }

    /** Returns the axis along which a view is dense, unless the output is dense along the same. */
    private static int crossingAxis(Operands operands, Iteration walk, int view) {
        View input = operands.views().get(view);
        if (Math.abs(walk.innerStride(view)) > 1
                && input.memory() != Memory.NONE
                && input.type().bytes() <= MOST_STAGED_BYTES) {
            for (int axis = 0; axis < walk.rank() - 1; axis++) {
                if (Math.abs(walk.stride(view, axis)) == 1) {
                    return axis;
                }
            }
        }
        return -1;
    }

    private static Launch tiled(Program program, Operands operands, Iteration walk, int crossing) {
        int inner = walk.rank() - 1;
        Iteration corners = walk.select(
                IntStream.range(0, inner).filter(axis -> axis != crossing).toArray());
        long accesses = 0;
        int bytes = 0;
        for (int view = 0; view < program.inputs().size(); view++) {
            int more = operands.views().get(view).type().bytes();
            if (crossingAxis(operands, walk, view) == crossing && bytes + more <= MOST_STAGED_BYTES) {
                accesses |= KernelSpec.Access.STAGED.bitsFor(view);
                bytes += more;
            }
        }
        int output = program.inputs().size();
        int perSector =
                Math.max(1, SECTOR_BYTES / operands.views().get(output).type().bytes());
        boolean square = bytes == Float.BYTES
                && (operands.views().get(output).layout().offset() | walk.stride(output, crossing)) % perSector == 0;
        int each = bytes <= Float.BYTES && !square ? 32 : 16;
        int breadth = Operands.powerOfTwoFor(Math.min(square ? SQUARE_SIDE : LONG_SIDE, walk.innerLength()));
        int depth = Operands.powerOfTwoFor(
                Math.min(Math.max(SHORT_SIDE, each * Operands.THREADS / breadth), walk.length(crossing)));
        Words arguments = operands.append(operands.arguments(program), corners);
        operands.append(operands.append(arguments, walk.select(inner)), walk.select(crossing));
        long breadths = Workers.pieces(walk.innerLength(), each * Operands.THREADS / depth);
        long depths = Workers.pieces(walk.length(crossing), depth);
        return new Launch(
                new KernelSpec(
                        KernelSpec.Template.MAP_TILES,
                        program.steps(),
                        new KernelSpec.Shape(
                                operands.views().size(),
                                accesses,
                                each,
                                false,
                                corners.rank(),
                                1,
                                operands.isWide(walk.size())),
                        depth),
                corners.size() * breadths * depths,
                Operands.appendAxis(Operands.appendAxis(arguments, breadths), depths));
    }

    /** An earlier launch of a program. Of its views' addresses, it depends only on the bits below a vector's size. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Planned(KernelSpec kernel, Grid grid, long[] arguments) {
        /** Returns it with a program's addresses and scalars, unless a view is aligned otherwise. */
        @Nullable
        Launch repeatedFor(Program program) {
            Words words = new Words(arguments.length);
            for (int view = 0; view < kernel.views().count(); view++) {
                long address = OrderedMemory.addressOf(program.view(view));
                if ((address - arguments[view]) % Operands.VECTOR_BYTES != 0) {
                    return null;
                }
                words.add(address);
            }
            Operands.complete(words, program);
            while (words.count() < arguments.length) {
                words.add(arguments[words.count()]);
            }
            return new Launch(kernel, 0, grid, words);
        }
    }
}
