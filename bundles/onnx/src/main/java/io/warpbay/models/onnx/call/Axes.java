package io.warpbay.models.onnx.call;

import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Axes and shapes as ONNX gives them. */
public final class Axes {
    private Axes() {}

    public static int[] of(long[] axes, int rank) {
        return LongStream.of(axes)
                .mapToInt(axis -> Math.toIntExact(axis < 0 ? axis + rank : axis))
                .toArray();
    }

    public static int[] range(int from, int to) {
        return IntStream.range(from, to).toArray();
    }

    public static long length(NDArray x, int axis) {
        return x.shape()[axis < 0 ? axis + x.ndim() : axis];
    }

    /** Returns the number of elements in some axes. */
    public static long size(NDArray x, int from, int to) {
        return Arrays.stream(x.shape(), from, to).reduce(1, Math::multiplyExact);
    }

    public static long[] joined(long[] first, long... second) {
        return LongStream.concat(LongStream.of(first), LongStream.of(second)).toArray();
    }

    public static NDArray cut(NDArray x, int axis, Index index) {
        Index[] indices = new Index[(axis < 0 ? axis + x.ndim() : axis) + 1];
        Arrays.fill(indices, Index.all());
        indices[indices.length - 1] = index;
        return x.slice(indices);
    }

    /** Shapes a vector so that it broadcasts along one of so many axes. */
    public static NDArray along(NDArray vector, int axis, int rank) {
        return vector.reshape(IntStream.range(0, rank)
                .mapToLong(each -> each == axis ? vector.size() : 1)
                .toArray());
    }
}
