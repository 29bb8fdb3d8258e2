package io.warpbay.internal.device;

import io.warpbay.internal.memory.View;

/** A {@link WorkQueue} that has a kernel for filters. On other devices they are sums over sliding windows. */
public interface FilterQueue {
    /**
     * Correlates a stack of images with one filter. All are contiguous, and of one type: float32 or float64.
     *
     * @param images has the axes [stack, rows, columns], as the output has
     */
    void correlate(View images, View filter, Border border, View output);

    /**
     * What the windows meet beyond an image.
     *
     * @param above the rows that the first window has above it
     * @param left the columns that it has on the left
     * @param isLeftOut whether those add nothing; else they are zeros, which an infinite weight makes NaN
     */
    record Border(long above, long left, boolean isLeftOut) {}
}
