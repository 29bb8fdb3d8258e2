package io.warpbay.engine.io.safetensors;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.layout.Layout;

/**
 * One array of a file.
 *
 * @param start where its bytes begin, counted from the end of the header
 */
record Tensor(String name, DType type, Layout shape, long start) {
    long end() {
        return start + shape.size() * type.bytes();
    }
}
