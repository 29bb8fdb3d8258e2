package io.warpbay.cuda.codegen;

import io.warpbay.array.DType;
import io.warpbay.cuda.driver.Words;
import io.warpbay.cuda.stream.OrderedMemory;
import io.warpbay.internal.backend.Floats;
import io.warpbay.internal.backend.Iteration;
import io.warpbay.internal.backend.Layout;
import io.warpbay.internal.backend.Op;
import io.warpbay.internal.backend.Program;
import io.warpbay.internal.backend.Step;
import io.warpbay.internal.backend.View;
import io.warpbay.kernel.Grid;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The views of one launch, as {@code operands.cuh} wants them described. */
record Operands(List<View> views) {
    static final int THREADS = 256;
    static final int VECTOR_BYTES = 16;
    /** Leaves room for a block's last threads to count past the end in 32 bits. */
    private static final long NARROW = (1L << 31) - (1 << 20);

    static long pieces(long size, long each) {
        return (size + each - 1) / each;
    }

    static Grid grid(long blocks) {
        return Grid.of(Math.toIntExact(blocks), THREADS);
    }

    /** Returns how many elements of the widest type fill a vector. */
    int naturalWidth() {
        int widest = 1;
        for (View view : views) {
            widest = Math.max(widest, view.type().bytes());
        }
        return VECTOR_BYTES / widest;
    }

    /** Describes a walk on which threads take {@code width} neighbours of {@code along}. */
    KernelSpec.Shape shape(Iteration along, @Nullable Iteration across, int width, boolean packed) {
        long accesses = 0;
        boolean wide = along.size() * (across == null ? 1 : across.size()) > NARROW;
        for (int view = 0; view < views.size(); view++) {
            KernelSpec.Access access = packed ? access(view, along, across, width) : KernelSpec.Access.STRIDED;
            accesses |= access.bitsFor(view);
            Layout layout = views.get(view).layout();
            wide |= !layout.isContiguous() && layout.highest() - layout.lowest() > NARROW;
        }
        return new KernelSpec.Shape(
                views.size(), accesses, width, packed, along.rank(), across == null ? 1 : across.rank(), wide);
    }

    KernelSpec.Access access(int view, Iteration along, @Nullable Iteration across, int width) {
        long stride = along.innerStride(view);
        if (stride != 1) {
            return stride == 0 ? KernelSpec.Access.BROADCAST : KernelSpec.Access.STRIDED;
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
        return lowBits == 0 ? KernelSpec.Access.VECTOR : KernelSpec.Access.STRIDED;
    }

    /** Starts the arguments with the struct {@code Operands}. */
    Words arguments(Program program) {
        Words words = new Words();
        for (View view : views) {
            words.add(OrderedMemory.addressOf(view));
        }
        for (Step step : program.steps()) {
            if (step.op() == Op.CONSTANT) {
                words.add(storedBits(step.type(), program.constants().get(step.a())));
            }
        }
        return words.add(0); // C++ has no empty arrays
    }

    /** Appends the struct {@code Walk}. */
    void append(Words words, Iteration walk) {
        words.add(walk.size());
        for (int axis = 0; axis < walk.rank(); axis++) {
            words.add(walk.length(axis)).add(reciprocal(walk.length(axis)));
        }
        for (int view = 0; view < views.size(); view++) {
            for (int axis = 0; axis < walk.rank(); axis++) {
                words.add(walk.stride(view, axis));
            }
        }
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
