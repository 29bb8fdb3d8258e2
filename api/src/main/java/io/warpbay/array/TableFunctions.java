package io.warpbay.array;

import org.osgi.annotation.versioning.ProviderType;

/**
 * The functions that count, group and look up the values of a column.
 *
 * @since 1.1
 */
@ProviderType
public interface TableFunctions {

    /** Groups this vector's positions by equal values. It waits, to learn the number of groups. */
    Groups groupBy();

    /**
     * Returns how often each number from zero to the greatest occurs in this vector of integers. It waits, to learn the
     * result's shape.
     */
    NDArray bincount();

    /** As {@link #bincount()}, with at least so many counts. */
    NDArray bincount(long minlength);

    /** As {@link #bincount(long)}, adding up a weight for each occurrence, as float64. */
    NDArray bincount(NDArray weights, long minlength);

    /**
     * Returns the {@code i} for which {@code bins[i - 1] <= x < bins[i]}, or the reverse if the bins descend. It waits,
     * to learn their order.
     */
    NDArray digitize(NDArray bins);

    /** As {@link #digitize(NDArray)}; with {@code right}, a bin includes its greater edge instead. */
    NDArray digitize(NDArray bins, boolean right);

    /**
     * Returns, in double precision, the value at each element of the line through the points {@code (xp, fp)}.
     * {@code xp} must ascend. Beyond its ends the line is level.
     */
    NDArray interp(NDArray xp, NDArray fp);

    /** As {@link #interp(NDArray, NDArray)}, with the values before the first point and after the last. */
    NDArray interp(NDArray xp, NDArray fp, double left, double right);

    /** Returns whether each element equals one of the given values. */
    NDArray isin(NDArray values);
}
