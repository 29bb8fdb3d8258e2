package io.warpbay.array;

import org.osgi.annotation.versioning.ProviderType;

/**
 * The statistics of samples. Those of booleans and integers are float64. One that takes any number of axes works over
 * all if none is given.
 *
 * @since 1.1
 */
@ProviderType
public interface SampleFunctions {

    /** Returns the middle value, or the mean of the two in the middle. It is NaN if a value is, or if there is none. */
    NDArray median(int... axes);

    /** As {@link #median}, for the value below which a share {@code q} lies, by linear interpolation. */
    NDArray quantile(double q, int... axes);

    /** Returns several quantiles from one sort, along a new first axis. */
    NDArray quantile(double[] q, int... axes);

    /**
     * Returns {@code sum(x * weights) / sum(weights)}. The weights have this array's shape, or that of the given axes.
     * Where they add up to zero the result is NaN.
     */
    NDArray average(NDArray weights, int... axes);

    /**
     * Returns the covariances between the rows of a matrix, each of which is a variable, with Bessel's correction. Of a
     * vector it is the variance.
     */
    NDArray cov();

    /** As {@link #cov()}, dividing by the number of columns less {@code correction}. */
    NDArray cov(double correction);

    /** As {@link #cov()}, for this array's variables followed by another's. */
    NDArray cov(NDArray other);

    /** As {@link #cov()}, with Pearson's correlation coefficients. */
    NDArray corrcoef();

    /** As {@link #corrcoef()}, for this array's variables followed by another's. */
    NDArray corrcoef(NDArray other);
}
