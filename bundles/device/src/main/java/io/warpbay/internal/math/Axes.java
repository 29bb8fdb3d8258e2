package io.warpbay.internal.math;

import static java.util.stream.Collectors.joining;

import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.internal.array.BackendArray;
import io.warpbay.internal.compiler.layout.Layout;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Axes and shapes as users give them. */
public final class Axes {
    private Axes() {}

    /** Returns an axis counted from the first. */
    public static int index(int axis, int rank) {
        if (axis < -rank || axis >= rank) {
            throw new IllegalArgumentException(
                    "There is no axis " + axis + " among " + rank + (rank == 1 ? " axis" : " axes"));
        }
        return axis < 0 ? axis + rank : axis;
    }

    /** Returns one bit for each of the axes, which must differ. */
    public static long mask(int[] axes, int rank) {
        long mask = 0;
        for (int axis : axes) {
            mask |= 1L << index(axis, rank);
        }
        if (Long.bitCount(mask) != axes.length) {
            throw new IllegalArgumentException("The axes " + Arrays.toString(axes) + " name one axis twice");
        }
        return mask;
    }

    /** Returns the length of an axis, which may be counted from the last. */
    public static long length(NDArray array, int axis) {
        return BackendArray.of(array).layout().length(index(axis, array.ndim()));
    }

    /** Returns the view that an index gives along one axis. */
    public static NDArray cut(NDArray array, int axis, Index index) {
        Index[] indices = new Index[index(axis, array.ndim()) + 1];
        Arrays.fill(indices, Index.all());
        indices[indices.length - 1] = index;
        return array.slice(indices);
    }

    /** Returns the order of axes in which some come last. */
    public static int[] lastAre(int[] axes, int rank) {
        long moved = mask(axes, rank);
        return IntStream.concat(
                        IntStream.range(0, rank).filter(axis -> (moved >> axis & 1) == 0),
                        IntStream.of(axes).map(axis -> index(axis, rank)))
                .toArray();
    }

    /** Returns the order that undoes one. */
    public static int[] inverse(int[] order) {
        int[] inverse = new int[order.length];
        for (int axis = 0; axis < order.length; axis++) {
            inverse[order[axis]] = axis;
        }
        return inverse;
    }

    /** Returns a shape without its last axes. */
    public static long[] leading(NDArray array, int dropped) {
        return Arrays.copyOf(array.shape(), array.ndim() - dropped);
    }

    /** Returns a shape with more axes at its end. */
    public static long[] extended(long[] shape, long... more) {
        return LongStream.concat(LongStream.of(shape), LongStream.of(more)).toArray();
    }

    /** Returns a shape, or strides, with those from one axis up to another replaced. */
    public static long[] spliced(long[] shape, int from, int to, long... replacement) {
        return extended(extended(Arrays.copyOf(shape, from), replacement), Arrays.copyOfRange(shape, to, shape.length));
    }

    /** Lists the arrays' shapes for a message. */
    public static String shapesOf(NDArray... arrays) {
        return Stream.of(arrays).map(array -> Arrays.toString(array.shape())).collect(joining(", "));
    }

    /** Gives the result of an array's reduction its axes back, with a length of one. */
    public static NDArray restored(NDArray reduced, NDArray array, int[] axes) {
        long named = axes.length == 0 ? -1 : mask(axes, array.ndim());
        return reduced.reshape(IntStream.range(0, array.ndim())
                .mapToLong(axis -> (named >> axis & 1) == 0 ? length(array, axis) : 1)
                .toArray());
    }

    /** Returns a view with one element of each axis along which an array only repeats its values. */
    public static NDArray unrepeated(NDArray array) {
        Layout layout = BackendArray.of(array).layout();
        return array.slice(IntStream.range(0, layout.rank())
                .mapToObj(axis -> layout.stride(axis) == 0 ? Index.to(1) : Index.all())
                .toArray(Index[]::new));
    }
}
