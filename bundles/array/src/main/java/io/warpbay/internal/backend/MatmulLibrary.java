package io.warpbay.internal.backend;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.device.Device;

/** A service that multiplies matrices faster than a device's own kernel. */
public interface MatmulLibrary {
    /** Tells whether the library can multiply this type on this device. */
    boolean serves(Device device, DType type);

    /** Overwrites {@code product}. All three are stacks of matrices with the same leading axes and type. */
    void multiply(NDArray a, NDArray b, NDArray product);
}
