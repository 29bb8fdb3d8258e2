package io.warpbay.internal.memory;

import io.warpbay.array.DType;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Optional;

/** Memory that Java code can work on in place. */
public interface HeapMemory extends Memory {
    /** Returns all of it in a buffer for a type, whose position must not be moved. */
    Buffer elements(DType type);

    /** Returns all of it where native code can read it, unless that would take a copy each time. */
    default Optional<ByteBuffer> outsideHeap(DType type) {
        return Optional.empty();
    }
}
