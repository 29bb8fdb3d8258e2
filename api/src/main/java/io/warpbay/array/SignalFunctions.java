package io.warpbay.array;

import org.osgi.annotation.versioning.ProviderType;

/**
 * Sliding windows and filters. A filter is summed directly, so the time grows with both lengths. Axes before those that
 * it moves along make a stack.
 *
 * @since 1.1
 */
@ProviderType
public interface SignalFunctions {

    /**
     * Returns a view of all windows of a length along an axis. That axis then counts the windows, and a new last one
     * runs through each. Where they overlap, it cannot be written to.
     */
    NDArray slidingWindowView(long length, int axis);

    /** As {@link #slidingWindowView(long, int)}, with a new last axis for each of several. */
    NDArray slidingWindowView(long[] lengths, int[] axes);

    /** Returns NumPy's {@linkplain Mode#FULL full} convolution of the last axis with a vector. */
    NDArray convolve(NDArray filter);

    /** As {@link #convolve(NDArray)}, for a part of it. */
    NDArray convolve(NDArray filter, Mode mode);

    /** Returns NumPy's {@linkplain Mode#VALID valid} cross-correlation of the last axis with a vector. */
    NDArray correlate(NDArray filter);

    /** As {@link #correlate(NDArray)}, for another part of it. */
    NDArray correlate(NDArray filter, Mode mode);

    /** Returns SciPy's {@linkplain Mode#FULL full} convolution of the last two axes with a matrix. */
    NDArray convolve2d(NDArray filter);

    /** As {@link #convolve2d(NDArray)}, for a part of it. */
    NDArray convolve2d(NDArray filter, Mode mode);

    /** Returns SciPy's {@linkplain Mode#FULL full} cross-correlation of the last two axes with a matrix. */
    NDArray correlate2d(NDArray filter);

    /** As {@link #correlate2d(NDArray)}, for a part of it. */
    NDArray correlate2d(NDArray filter, Mode mode);

    /** Which positions of a filter the result has. */
    enum Mode {
        /** All at which it touches the signal. */
        FULL,
        /** The middle ones: as many as the signal has, or in one dimension as the longer of the two has. */
        SAME,
        /** Those at which one of the two lies wholly within the other. */
        VALID
    }
}
