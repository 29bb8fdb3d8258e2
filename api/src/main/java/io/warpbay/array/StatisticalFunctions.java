package io.warpbay.array;

import org.osgi.annotation.versioning.ConsumerType;
import org.osgi.annotation.versioning.ProviderType;

/** Reductions and running totals. One that takes any number of axes works over all if none is given. */
@ProviderType
public interface StatisticalFunctions {
    /** Returns the sum. Booleans and integers are summed in 64 bits. */
    NDArray sum(int... axes);

    /** Returns the product. Booleans and integers are multiplied in 64 bits. */
    NDArray prod(int... axes);

    /** Returns the mean; that of booleans and integers is a float64. */
    NDArray mean(int... axes);

    /** Returns the least value, or NaN if there is one. */
    NDArray min(int... axes);

    /** Returns the greatest value, or NaN if there is one. */
    NDArray max(int... axes);

    /** Returns where {@link #min} first occurs, counted in row-major order over the reduced axes. */
    NDArray argmin(int... axes);

    /** Returns where {@link #max} first occurs, counted in row-major order over the reduced axes. */
    NDArray argmax(int... axes);

    /** Returns whether any value is non-zero. */
    NDArray any(int... axes);

    /** Returns whether all values are non-zero. */
    NDArray all(int... axes);

    /** Returns the number of non-zero values, as int64. */
    NDArray countNonzero(int... axes);

    /** Returns the mean squared distance from the mean. That is subtracted first, so a large one costs no digits. */
    NDArray var(int... axes);

    /** As {@link #var(int...)}, dividing by the number of values less {@code correction}; one is Bessel's. */
    NDArray var(int[] axes, double correction);

    /** Returns the square root of {@link #var(int...)}. */
    NDArray std(int... axes);

    /** Returns the square root of {@link #var(int[], double)}. */
    NDArray std(int[] axes, double correction);

    /** Returns {@code log(sum(exp(x)))}, without overflow on the way. */
    NDArray logsumexp(int... axes);

    /** Returns {@code exp(x) / sum(exp(x))} along an axis, without overflow on the way. */
    NDArray softmax(int axis);

    /** Returns the running sums along an axis, in the type of {@link #sum}. */
    NDArray cumulativeSum(int axis);

    /** As {@link #cumulativeSum(int)}, with a zero before the first sum if that is asked for. */
    NDArray cumulativeSum(int axis, boolean includeInitial);

    /** Returns the running products along an axis, in the type of {@link #prod}. */
    NDArray cumulativeProd(int axis);

    /** As {@link #cumulativeProd(int)}, with a one before the first product if that is asked for. */
    NDArray cumulativeProd(int axis, boolean includeInitial);

    /** Returns the running maxima along an axis, which are NaN from the first NaN on. */
    NDArray cumulativeMax(int axis);

    /** As {@link #cumulativeMax}, with the minima. */
    NDArray cumulativeMin(int axis);

    /** Returns the differences between neighbours along an axis; for booleans, whether they differ. */
    NDArray diff(int axis);

    /** Returns {@link #diff(int)} taken so many times. */
    NDArray diff(int axis, int times);

    /**
     * Counts the values between each two neighbours of an ascending vector, such as {@link Scope#linspace} gives. A bin
     * includes its lower edge, and the last one its upper edge too. Other values, and NaN, are not counted.
     */
    NDArray histogram(NDArray edges);

    /**
     * Applies a reduction, and keeps its axes with a length of one: {@code x.subtract(x.keepDims(NDArray::mean, 1))}.
     */
    NDArray keepDims(Reducer reduction, int... axes);

    /** A reduction over some axes, such as {@code NDArray::sum}. */
    @FunctionalInterface
    @ConsumerType
    interface Reducer {
        /** Returns the result without those axes. */
        NDArray reduce(NDArray array, int[] axes);
    }
}
