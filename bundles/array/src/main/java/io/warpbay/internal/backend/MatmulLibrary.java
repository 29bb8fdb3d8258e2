package io.warpbay.internal.backend;

import io.warpbay.array.NDArray;

/** A service that multiplies matrices faster than a device's own kernel. */
public interface MatmulLibrary {
    /**
     * Overwrites {@code product} and returns true, unless it does not serve that type and device just now. All three
     * are stacks of matrices with the same leading axes and type.
     */
    boolean multiply(NDArray a, NDArray b, NDArray product);
}
