package io.warpbay.openblas;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.memory.Buffers;
import io.warpbay.internal.memory.HeapMemory;
import io.warpbay.internal.memory.Iteration;
import io.warpbay.internal.memory.View;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;

/** Multiplies stacks of float32 or float64 matrices, each copied out of the heap. */
record Products(Library library) {
    private static final int ROW_MAJOR = 101;
    private static final int AS_IT_IS = 111;
    private static final int TRANSPOSED = 112;

    void multiply(View a, View b, View product) {
        DType type = product.type();
        Iteration stack = new Iteration(
                product.layout(),
                IntStream.range(0, product.layout().rank() - 2).toArray(),
                List.of(a, b, product));
        try (Library.Memory memory = library.memory()) {
            Operand left = new Operand(a, true, memory);
            Operand right = new Operand(b, true, memory);
            Operand result = new Operand(product, false, memory);
            for (long matrix = 0; matrix < stack.size(); matrix++) {
                left.load(stack.distance(0, matrix));
                right.load(stack.distance(1, matrix));
                library.callHere(
                        "cblas_" + Library.letterOf(type) + "gemm",
                        ROW_MAJOR,
                        left.transposed ? TRANSPOSED : AS_IT_IS,
                        right.transposed ? TRANSPOSED : AS_IT_IS,
                        result.lines,
                        result.length,
                        left.transposed ? left.lines : left.length,
                        scalar(type, 1),
                        left.bytes,
                        left.length,
                        right.bytes,
                        right.length,
                        scalar(type, 0),
                        result.bytes,
                        result.length);
                result.copy(stack.distance(2, matrix), false);
            }
        }
    }

    private static Object scalar(DType type, int value) {
        return type == DType.FLOAT32 ? (Object) (float) value : (Object) (double) value;
    }

    /** One matrix of a stack at a time, in lines along the axis on which its elements are closer. */
    private static final class Operand {
        final boolean transposed;
        final int lines;
        final int length;
        final ByteBuffer bytes;
        private final View view;
        private final long lineStride;
        private final long step;
        private long loaded = Long.MIN_VALUE;

        Operand(View view, boolean mayTranspose, Library.Memory memory) {
            this.view = view;
            Layout layout = view.layout();
            int down = layout.rank() - 2;
            transposed = mayTranspose && Math.abs(layout.stride(down)) < Math.abs(layout.stride(down + 1));
            lines = (int) layout.length(transposed ? down + 1 : down);
            length = (int) layout.length(transposed ? down : down + 1);
            lineStride = layout.stride(transposed ? down + 1 : down);
            step = layout.stride(transposed ? down : down + 1);
            bytes = memory.allocate(view.type(), (long) lines * length);
        }

        /** A matrix that the stack repeats is copied once. */
        void load(long distance) {
            if (distance != loaded) {
                copy(distance, true);
                loaded = distance;
            }
        }

        void copy(long distance, boolean out) {
            Buffer heap = ((HeapMemory) view.memory()).elements(view.type());
            Buffer packed = Buffers.view(bytes, view.type());
            int run = step == 1 ? length : 1;
            for (long at = 0; at < (long) lines * length; at += run) {
                long position = view.layout().offset() + distance + at / length * lineStride + at % length * step;
                Buffers.copy(
                        view.type(),
                        out ? heap : packed,
                        out ? position : at,
                        out ? packed : heap,
                        out ? at : position,
                        run);
            }
        }
    }
}
