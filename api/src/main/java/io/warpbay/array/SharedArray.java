package io.warpbay.array;

import org.osgi.annotation.versioning.ProviderType;

/**
 * A GPU array's memory, lent to other CUDA code in the process, such as a decoder or another library. That code must
 * use the device's primary context. The memory stays where it is until this or its scope is closed.
 */
@ProviderType
public interface SharedArray extends AutoCloseable {
    /** Returns where the elements lie. Work that is enqueued on its stream sees them complete. */
    DevicePointer pointer();

    /**
     * Ends the loan. The other code's work must be done, or enqueued on the pointer's stream; all later use of the
     * array then follows it, on any stream.
     */
    @Override
    void close();
}
