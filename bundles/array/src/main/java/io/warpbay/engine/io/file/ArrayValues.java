package io.warpbay.engine.io.file;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.layout.Layout;
import java.nio.ByteBuffer;

/** The values of an array at one moment. */
public interface ArrayValues {
    /** Returns the type of the elements. */
    DType type();

    /** Returns the shape. */
    Layout shape();

    /** Fills a buffer, in its byte order, with the elements from {@code start} on in row-major order. */
    void read(long start, ByteBuffer target);
}
