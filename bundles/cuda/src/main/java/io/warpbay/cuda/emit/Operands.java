package io.warpbay.cuda.emit;

import io.warpbay.array.DType;
import io.warpbay.cuda.driver.Words;
import io.warpbay.cuda.stream.OrderedMemory;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Step;
import io.warpbay.internal.compiler.kernel.Steps;
import io.warpbay.internal.compiler.layout.Floats;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.memory.Iteration;
import io.warpbay.internal.memory.Memory;
import io.warpbay.internal.memory.View;
import io.warpbay.internal.program.Indexed;
import io.warpbay.internal.program.Program;
import io.warpbay.kernel.Grid;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The views of one launch, as {@code operands.cuh} wants them described. */
record Operands(List<View> views) {
    static final int THREADS = 256;
    static final int VECTOR_BYTES = 16;
    /** Leaves room for a block's last threads to count past the end in 32 bits. */
    static final long NARROW = (1L << 31) - (1 << 20);

    static int powerOfTwoFor(long count) {
        return Integer.highestOneBit(2 * (int) count - 1);
    }

    static Grid grid(long blocks) {
        return Grid.of(Math.toIntExact(blocks), THREADS);
    }

    /** Returns how many elements of the widest type fill a vector. */
    int naturalWidth() {
        int widest = 1;
        for (int view = 0; view < views.size(); view++) {
            widest = Math.max(widest, views.get(view).type().bytes());
        }
        return VECTOR_BYTES / widest;
    }

    /** Walks the axes from one up to another. */
    Iteration walk(Layout space, int from, int to) {
        return new Iteration(space, IntStream.range(from, to).toArray(), views);
    }

    /** Describes a walk on which threads take {@code width} elements of {@code along}. */
    KernelSpec.Shape shape(Iteration along, @Nullable Iteration across, int width, boolean packed) {
        long accesses = 0;
        for (int view = 0; packed && width > 1 && view < views.size(); view++) {
            accesses |= access(view, along, across, width).bitsFor(view);
        }
        boolean wide = isWide(along.size() * (across == null ? 1 : across.size()));
        return new KernelSpec.Shape(
                views.size(), accesses, width, packed, along.rank(), across == null ? 1 : across.rank(), wide);
    }

    /** As {@link #shape}, where a pack may start at any element. */
    KernelSpec.Shape unalignedShape(Iteration along, Iteration across, int width) {
        long accesses = 0;
        for (int view = 0; view < views.size(); view++) {
            accesses |= unaligned(view, along.innerStride(view), width).bitsFor(view);
        }
        return new KernelSpec.Shape(
                views.size(), accesses, width, true, along.rank(), across.rank(), isWide(along.size() * across.size()));
    }

    /** Tells whether a walk of so many steps needs 64 bits. */
    boolean isWide(long steps) {
        boolean wide = steps > NARROW;
        for (int view = 0; view < views.size(); view++) {
            Layout layout = views.get(view).layout();
            wide |= !layout.isContiguous() && layout.highest() - layout.lowest() > NARROW;
        }
        return wide;
    }

    KernelSpec.Access access(int view, Iteration along, @Nullable Iteration across, int width) {
        long stride = along.innerStride(view);
        if (stride != 1 || Integer.bitCount(width) > 1) {
            return KernelSpec.Access.singly(stride);
        }
        // Every line must start on a boundary, so no low bit may be set in the address or any other stride.
        long strides = 0;
        for (int axis = 0; axis < along.rank() - 1; axis++) {
            strides |= along.stride(view, axis);
        }
        for (int axis = 0; across != null && axis < across.rank(); axis++) {
            strides |= across.stride(view, axis);
        }
        int bytes = views.get(view).type().bytes();
        long lowBits = (OrderedMemory.addressOf(views.get(view)) | strides * bytes)
                & (Math.min(VECTOR_BYTES, width * bytes) - 1);
        if (lowBits == 0 || views.get(view).memory() == Memory.NONE) {
            return KernelSpec.Access.VECTOR;
        }
        return unaligned(view, stride, width);
    }

    private KernelSpec.Access unaligned(int view, long stride, int width) {
        return stride == 1 && width * views.get(view).type().bytes() == VECTOR_BYTES
                ? KernelSpec.Access.SHIFTED
                : KernelSpec.Access.singly(stride);
    }

    /** Starts the arguments with the struct {@code Operands}. */
    Words arguments(Program program) {
        Words words = new Words();
        for (int view = 0; view < views.size(); view++) {
            words.add(OrderedMemory.addressOf(views.get(view)));
        }
        return complete(words, program);
    }

    /** Appends what follows the views' addresses in that struct. */
    static Words complete(Words words, Program program) {
        Steps steps = program.steps();
        int left = program.constants().length + program.lambdas().size();
        for (int number = 0; left > 0; number++) {
            Step step = steps.get(number);
            if (step.op() == Op.CONSTANT) {
                words.add(storedBits(step.type(), program.constant(number)));
                left--;
            } else if (step.routine() != null) {
                words.addAll(program.lambdas().get(step.slot()).words());
                left--;
            }
        }
        Indexed indexed = program.indexed();
        if (indexed == null) {
            return words.add(0);
        }
        return words.add(OrderedMemory.addressOf(indexed.vector()))
                .add(indexed.vector().layout().size())
                .add(indexed.fault() == null ? 0 : OrderedMemory.addressOf(indexed.fault()));
    }

    /** Appends the struct {@code Walk}. */
    Words append(Words words, Iteration walk) {
        words.add(walk.size());
        for (int axis = 0; axis < walk.rank(); axis++) {
            appendAxis(words, walk.length(axis));
        }
        for (int view = 0; view < views.size(); view++) {
            for (int axis = 0; axis < walk.rank(); axis++) {
                words.add(walk.stride(view, axis));
            }
        }
        return words;
    }

    /** Appends the struct {@code Axis}. */
    static Words appendAxis(Words words, long length) {
        return words.add(length).add(reciprocal(length));
    }

    /** Returns the multiplier, and above it the shift, that divide a number below 2^31 (Granlund and Montgomery). */
    static long reciprocal(long divisor) {
        if (divisor > Integer.MAX_VALUE) {
            return 0;
        }
        int shift = Long.SIZE - Long.numberOfLeadingZeros(divisor - 1);
        return ((((1L << shift) - divisor) << 32) / divisor + 1) | ((long) shift << 32);
    }

    private static long storedBits(DType type, long constant) {
        return switch (type) {
            case FLOAT32 -> Float.floatToRawIntBits((float) Double.longBitsToDouble(constant));
            case FLOAT16, BFLOAT16 -> Floats.encode(type, (float) Double.longBitsToDouble(constant));
            default -> constant;
        };
    }
}
