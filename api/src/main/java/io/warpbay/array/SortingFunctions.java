package io.warpbay.array;

import org.osgi.annotation.versioning.ProviderType;

/**
 * Sorting, searching and sets. Every sort is stable; NaN is greater than all numbers, and the two zeros are equal.
 *
 * <p>The {@code unique} functions take the elements in row-major order, give them ascending, and count each NaN as a
 * value of its own. They wait, to learn the result's shape.
 */
@ProviderType
public interface SortingFunctions {
    /** Returns the values in ascending order along the last axis. */
    NDArray sort();

    /** Returns the values in order along an axis. */
    NDArray sort(int axis, Order order);

    /** Returns the int64 positions from which {@link #sort()} takes its values. */
    NDArray argsort();

    /** Returns the int64 positions from which {@link #sort(int, Order)} takes its values. */
    NDArray argsort(int axis, Order order);

    /** Returns the {@code k} greatest values along an axis, the greatest first, and of equals the earliest. */
    TopK topK(long k, int axis);

    /** Returns the first position in this ascending vector at which each value could be inserted. */
    NDArray searchsorted(NDArray values);

    /** As {@link #searchsorted(NDArray)}, before or after the elements that equal a value. */
    NDArray searchsorted(NDArray values, Side side);

    /** Returns the distinct values. */
    NDArray uniqueValues();

    /** Returns the distinct values, and how often each occurs. */
    UniqueCounts uniqueCounts();

    /** Returns the distinct values, and which of them each element is. */
    UniqueInverse uniqueInverse();

    /** Returns the distinct values, with all that is known of them. */
    UniqueAll uniqueAll();

    /** The direction of a sort. */
    enum Order {
        /** The least first. */
        ASCENDING,
        /** The greatest first. */
        DESCENDING
    }

    /** Where among equal elements a value belongs. */
    enum Side {
        /** Before them. */
        LEFT,
        /** After them. */
        RIGHT
    }

    /** The greatest values, and their positions along the axis. */
    record TopK(NDArray values, NDArray indices) {}

    /** Parts of {@link UniqueAll}. */
    record UniqueCounts(NDArray values, NDArray counts) {}

    /** Parts of {@link UniqueAll}. */
    record UniqueInverse(NDArray values, NDArray inverseIndices) {}

    /**
     * An array's distinct values.
     *
     * @param values the values
     * @param indices where each first occurs
     * @param inverseIndices in the array's shape, where in {@code values} each element is
     * @param counts how often each occurs
     */
    record UniqueAll(NDArray values, NDArray indices, NDArray inverseIndices, NDArray counts) {}
}
