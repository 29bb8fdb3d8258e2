package io.warpbay.internal.compiler.layout;

import io.warpbay.array.DType;
import java.util.Arrays;

/** Where an array's elements lie in its memory, counted in elements. It never changes. */
public final class Layout {
    /** The most axes that an array may have. */
    public static final int MAX_RANK = 32;

    /** Keeps every count of bytes within a {@code long}. */
    private static final long MAX_SIZE = 1L << 59;

    private final long[] shape;
    private final long[] strides;
    private final long offset;
    private final long size;
    private final boolean contiguous;

    /** Takes over the arrays, which the caller must not change afterwards. */
    public Layout(long[] shape, long[] strides, long offset) {
        this.shape = shape;
        this.strides = strides;
        long count = 1;
        boolean dense = true;
        for (int axis = shape.length - 1; axis >= 0; axis--) {
            dense &= shape[axis] == 1 || strides[axis] == count;
            count *= shape[axis];
        }
        this.size = count;
        this.offset = count == 0 ? 0 : offset;
        this.contiguous = dense || count == 0;
    }

    /**
     * Returns the row-major layout of a shape.
     *
     * @throws IllegalArgumentException if no array can have that shape
     */
    public static Layout of(long... shape) {
        long[] own = shape.clone();
        if (own.length > MAX_RANK) {
            throw new IllegalArgumentException("An array has at most " + MAX_RANK + " axes, not " + own.length);
        }
        long[] strides = new long[own.length];
        long count = 1;
        for (int axis = own.length - 1; axis >= 0; axis--) {
            if (own[axis] < 0) {
                throw new IllegalArgumentException("The shape " + Arrays.toString(own) + " has a negative length");
            }
            if (own[axis] > MAX_SIZE / count) {
                throw new IllegalArgumentException(
                        "The shape " + Arrays.toString(own) + " has more than 2^59 elements");
            }
            strides[axis] = count;
            count *= Math.max(1, own[axis]);
        }
        return new Layout(own, strides, 0);
    }

    /** Returns the layout of the positions from {@code start} up to, but without, {@code end}. */
    public static Layout range(long start, long end) {
        return new Layout(new long[] {end - start}, new long[] {1}, start);
    }

    /** Returns the row-major layout of the shape that two layouts broadcast to. */
    public static Layout broadcast(Layout a, Layout b) {
        if (a.hasShapeOf(b)) {
            return a.compact();
        }
        long[] shape = new long[Math.max(a.rank(), b.rank())];
        for (int back = 1; back <= shape.length; back++) {
            long x = back <= a.rank() ? a.length(a.rank() - back) : 1;
            long y = back <= b.rank() ? b.length(b.rank() - back) : 1;
            if (x != y && x != 1 && y != 1) {
                throw new IllegalArgumentException("The shapes " + a + " and " + b
                        + " do not broadcast: counted from the last axis, lengths must be equal or 1");
            }
            shape[shape.length - back] = x == 1 ? y : x;
        }
        return of(shape);
    }

    /** Returns the number of axes. */
    public int rank() {
        return shape.length;
    }

    /** Returns a copy of the lengths. */
    public long[] shape() {
        return shape.clone();
    }

    /** Returns a copy of the strides. */
    public long[] strides() {
        return strides.clone();
    }

    /** Returns the length of an axis. */
    public long length(int axis) {
        return shape[axis];
    }

    /** Returns the distance between neighbours along an axis. */
    public long stride(int axis) {
        return strides[axis];
    }

    /** Returns the position of the first element. */
    public long offset() {
        return offset;
    }

    /** Returns the number of elements. */
    public long size() {
        return size;
    }

    /** Tells whether the elements follow each other in row-major order. */
    public boolean isContiguous() {
        return contiguous;
    }

    /** Tells whether the shapes are equal. */
    public boolean hasShapeOf(Layout other) {
        return (rank() == 1 && other.rank() == 1) ? size == other.size : Arrays.equals(shape, other.shape);
    }

    /** Returns the row-major layout of this shape, at the start of the memory. */
    public Layout compact() {
        return contiguous && offset == 0 ? this : of(shape);
    }

    /** Returns the narrower of int32 and int64 that holds the places on an axis, and their negatives. */
    public static DType indexTypeFor(long length) {
        return length <= Integer.MAX_VALUE ? DType.INT32 : DType.INT64;
    }

    /** Returns the lowest position of an element. */
    public long lowest() {
        long position = offset;
        for (int axis = 0; axis < shape.length; axis++) {
            position += Math.min(0, strides[axis] * (shape[axis] - 1));
        }
        return position;
    }

    /** Returns the highest position of an element. */
    public long highest() {
        long position = offset;
        for (int axis = 0; axis < shape.length; axis++) {
            position += Math.max(0, strides[axis] * (shape[axis] - 1));
        }
        return position;
    }

    /** Returns this layout with length one on each axis along which it repeats an element. */
    public Layout withoutRepeats() {
        long[] distinct = shape.clone();
        for (int axis = 0; axis < shape.length; axis++) {
            distinct[axis] = strides[axis] == 0 ? Math.min(1, shape[axis]) : shape[axis];
        }
        return new Layout(distinct, strides, offset);
    }

    /** Tells whether two elements may have one position, as in a broadcast or in windows that overlap. */
    public boolean mayRepeat() {
        int[] axes = axesInMemoryOrder();
        long span = 1;
        for (int i = axes.length - 1; i >= 0 && !contiguous; i--) {
            long stride = Math.abs(strides[axes[i]]);
            if (shape[axes[i]] > 1 && stride < span) {
                return true;
            }
            span += stride * (shape[axes[i]] - 1);
        }
        return false;
    }

    /** Repeats this layout to the shape of {@code target}. */
    public Layout broadcastTo(Layout target) {
        if (hasShapeOf(target)) {
            return this;
        }
        int added = target.rank() - rank();
        long[] repeated = new long[target.rank()];
        for (int axis = 0; axis < shape.length; axis++) {
            if (added < 0 || (shape[axis] != 1 && shape[axis] != target.shape[added + axis])) {
                throw new IllegalArgumentException("The shape " + this + " does not broadcast to " + target
                        + ": counted from the last axis, its lengths must be equal or 1");
            }
            repeated[added + axis] = shape[axis] == 1 ? 0 : strides[axis];
        }
        return new Layout(target.shape, repeated, offset);
    }

    /** Returns this layout so many elements further on. */
    public Layout shiftedBy(long distance) {
        return distance == 0 ? this : new Layout(shape, strides, offset + distance);
    }

    /** Returns the layout of just these axes, in this order. */
    public Layout select(int... axes) {
        long[] lengths = new long[axes.length];
        long[] steps = new long[axes.length];
        for (int i = 0; i < axes.length; i++) {
            lengths[i] = shape[axes[i]];
            steps[i] = strides[axes[i]];
        }
        return new Layout(lengths, steps, offset);
    }

    /** Tells whether both name the same positions in the same order. */
    public boolean coincidesWith(Layout other) {
        if (this == other) {
            return true;
        }
        boolean same = offset == other.offset && hasShapeOf(other);
        for (int axis = 0; same && axis < shape.length; axis++) {
            same = shape[axis] == 1 || strides[axis] == other.strides[axis];
        }
        return same;
    }

    /** Returns the axes from the longest stride to the shortest. */
    public int[] axesInMemoryOrder() {
        int[] axes = new int[shape.length];
        for (int axis = 0; axis < axes.length; axis++) {
            int at = axis;
            for (; !contiguous && at > 0 && Math.abs(strides[axes[at - 1]]) < Math.abs(strides[axis]); at--) {
                axes[at] = axes[at - 1];
            }
            axes[at] = axis;
        }
        return axes;
    }

    /** Returns the shape, such as {@code [2, 3]}. */
    @Override
    public String toString() {
        return Arrays.toString(shape);
    }
}
