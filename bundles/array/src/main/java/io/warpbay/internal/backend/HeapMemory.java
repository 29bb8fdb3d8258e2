package io.warpbay.internal.backend;

import java.nio.Buffer;

/** Memory that Java code can work on in place. */
public interface HeapMemory extends Memory {
    /** Returns the buffer that holds it, whose position must not be moved. */
    Buffer buffer();
}
