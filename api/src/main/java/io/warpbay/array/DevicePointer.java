package io.warpbay.array;

import java.util.List;

/**
 * Elements in a GPU's memory, as DLPack and the CUDA array interface describe them.
 *
 * @param address the {@code CUdeviceptr} of the element whose indices are all zero
 * @param dtype the type of the elements
 * @param shape the length of each axis
 * @param strides the distance between neighbours along each axis, in elements
 * @param stream the {@code CUstream} on which the values become ready; zero is the default stream
 */
public record DevicePointer(long address, DType dtype, List<Long> shape, List<Long> strides, long stream) {
    /** Refuses strides that do not match the shape, and an address that no element of the type can have. */
    public DevicePointer {
        shape = List.copyOf(shape);
        strides = List.copyOf(strides);
        if (shape.size() != strides.size()) {
            throw new IllegalArgumentException(
                    "The shape " + shape + " needs one stride for each axis, not " + strides);
        }
        if (address % dtype.bytes() != 0 || (address == 0 && !shape.contains(0L))) {
            throw new IllegalArgumentException("No " + dtype + " lies at the address 0x" + Long.toHexString(address)
                    + "; it must be a multiple of " + dtype.bytes() + " other than zero");
        }
    }
}
