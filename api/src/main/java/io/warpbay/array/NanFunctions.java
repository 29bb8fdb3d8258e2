package io.warpbay.array;

import org.osgi.annotation.versioning.ProviderType;

/**
 * The reductions that leave NaN out. Where nothing else is left, a sum is zero, a product one, and all else NaN.
 *
 * @since 1.1
 */
@ProviderType
public interface NanFunctions {
    /** As {@link StatisticalFunctions#sum}. */
    NDArray nansum(int... axes);

    /** As {@link StatisticalFunctions#prod}. */
    NDArray nanprod(int... axes);

    /** As {@link StatisticalFunctions#mean}. */
    NDArray nanmean(int... axes);

    /** As {@link StatisticalFunctions#min}. */
    NDArray nanmin(int... axes);

    /** As {@link StatisticalFunctions#max}. */
    NDArray nanmax(int... axes);

    /**
     * As {@link StatisticalFunctions#argmin}. It waits, to learn whether there is a number.
     *
     * @throws IllegalArgumentException if some values that are reduced together are all NaN
     */
    NDArray nanargmin(int... axes);

    /** As {@link #nanargmin}, for the greatest. */
    NDArray nanargmax(int... axes);

    /** As {@link StatisticalFunctions#var(int...)}. */
    NDArray nanvar(int... axes);

    /** As {@link StatisticalFunctions#var(int[], double)}. */
    NDArray nanvar(int[] axes, double correction);

    /** As {@link StatisticalFunctions#std(int...)}. */
    NDArray nanstd(int... axes);

    /** As {@link StatisticalFunctions#std(int[], double)}. */
    NDArray nanstd(int[] axes, double correction);

    /** As {@link StatisticalFunctions#cumulativeSum(int)}. */
    NDArray nancumsum(int axis);

    /** As {@link StatisticalFunctions#cumulativeProd(int)}. */
    NDArray nancumprod(int axis);

    /** As {@link SampleFunctions#median}. */
    NDArray nanmedian(int... axes);

    /** As {@link SampleFunctions#quantile(double, int...)}. */
    NDArray nanquantile(double q, int... axes);

    /** As {@link SampleFunctions#quantile(double[], int...)}. */
    NDArray nanquantile(double[] q, int... axes);
}
