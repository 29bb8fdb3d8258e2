package io.warpbay.array;

import java.util.random.RandomGenerator;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A scope's random arrays. Each call takes one number from {@code seeds}, and the same number gives the same bits on
 * every device. The functions that take parameters as arrays wait, to check those.
 *
 * @since 1.1
 */
@ProviderType
public interface RandomFunctions {
    /** Returns values from zero up to, but without, one. */
    NDArray uniform(RandomGenerator seeds, DType dtype, long... shape);

    /** Returns normally distributed values with a mean of zero and a deviation of one. */
    NDArray normal(RandomGenerator seeds, DType dtype, long... shape);

    /** Returns int64 values from {@code low} up to, but without, {@code high}. */
    NDArray integers(RandomGenerator seeds, long low, long high, long... shape);

    /** Returns exponentially distributed values with a mean of one. */
    NDArray exponential(RandomGenerator seeds, DType dtype, long... shape);

    /** Returns gamma distributed values with the shape parameter {@code alpha} and a scale of one. */
    NDArray gamma(RandomGenerator seeds, double alpha, DType dtype, long... shape);

    /** Returns a gamma distributed value for each shape parameter, in its floating-point type or else as float64. */
    NDArray gamma(RandomGenerator seeds, NDArray alpha);

    /** Returns Poisson distributed int64 values with a mean of at most 1e15. */
    NDArray poisson(RandomGenerator seeds, double mean, long... shape);

    /** Returns a Poisson distributed int64 for each mean. */
    NDArray poisson(RandomGenerator seeds, NDArray mean);

    /** Returns, as int64, how many of at most 1e15 trials succeed if each has the chance {@code p}. */
    NDArray binomial(RandomGenerator seeds, long trials, double p, long... shape);

    /** As {@link #binomial(RandomGenerator, long, double, long...)}, for parameters that broadcast together. */
    NDArray binomial(RandomGenerator seeds, NDArray trials, NDArray p);

    /** Returns the int64 values from zero up to {@code count} in a random order. */
    NDArray permutation(RandomGenerator seeds, long count);

    /** Returns an array's rows, the positions along its first axis, in a random order. */
    NDArray permutation(RandomGenerator seeds, NDArray rows);

    /** Draws rows with equal chances and with replacement. The shape takes the place of the first axis. */
    NDArray choice(RandomGenerator seeds, NDArray rows, long... shape);

    /**
     * Draws rows with chances in proportion to their weights, which need not add up to one.
     *
     * @param replace whether a row may be drawn again
     */
    NDArray choice(RandomGenerator seeds, NDArray rows, NDArray weights, boolean replace, long... shape);
}
