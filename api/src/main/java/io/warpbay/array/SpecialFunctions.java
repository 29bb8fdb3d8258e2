package io.warpbay.array;

import org.osgi.annotation.versioning.ProviderType;

/**
 * SciPy's special functions of each real element, which keep their digits far into the tails. Booleans and integers are
 * taken as float64. Outside a function's domain the result is NaN.
 *
 * @since 1.1
 */
@ProviderType
public interface SpecialFunctions {
    /** Returns the error function. */
    NDArray erf();

    /** Returns {@code 1 - erf(x)}. */
    NDArray erfc();

    /** Returns the inverse of {@link #erf}. */
    NDArray erfinv();

    /** Returns the chance that a standard normal value is below {@code x}. */
    NDArray ndtr();

    /** Returns the inverse of {@link #ndtr}. */
    NDArray ndtri();

    /** Returns the logarithm of the gamma function's magnitude. */
    NDArray gammaln();

    /** Returns the derivative of {@link #gammaln}. */
    NDArray digamma();

    /** Returns {@code 1 / (1 + exp(-x))}, which is also called the sigmoid. */
    NDArray expit();

    /** Returns {@code log(x / (1 - x))}, the inverse of {@link #expit}. */
    NDArray logit();
}
