package io.warpbay.array;

import org.osgi.annotation.versioning.ProviderType;

/**
 * The arithmetic in which a scalar comes first, as Python's {@code __rsub__} and its kin: {@code x.rsubtract(1)} is
 * {@code 1 - x}.
 *
 * @since 1.1
 */
@ProviderType
public interface ScalarFirstFunctions {
    /** Returns {@code first - this}. */
    NDArray rsubtract(double first);

    /** As {@link #rsubtract(double)}, with an integer. */
    NDArray rsubtract(long first);

    /** Returns {@code first / this}. */
    NDArray rdivide(double first);

    /** As {@link #rdivide(double)}, with an integer. */
    NDArray rdivide(long first);

    /** Returns {@code first // this}. */
    NDArray rfloorDivide(double first);

    /** As {@link #rfloorDivide(double)}, with an integer. */
    NDArray rfloorDivide(long first);

    /** Returns {@code first % this}. */
    NDArray rremainder(double first);

    /** As {@link #rremainder(double)}, with an integer. */
    NDArray rremainder(long first);

    /** Returns {@code first ** this}. */
    NDArray rpow(double first);

    /** As {@link #rpow(double)}, with an integer. */
    NDArray rpow(long first);
}
