package io.warpbay.internal.memory;

import java.nio.ByteBuffer;

/** Memory that both the host and a device can address. */
public interface HostMemory extends Memory {
    /** Waits for the device's work on this memory, then returns a new view of it in native byte order. */
    ByteBuffer bytes();
}
