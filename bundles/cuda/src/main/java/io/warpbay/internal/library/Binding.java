package io.warpbay.internal.library;

import io.warpbay.device.CudaException;
import io.warpbay.internal.remote.Crosses;

/**
 * A library's functions. The caller has made a context current, and a failure is a {@link CudaException}. It may be a
 * proxy of one in the worker, so it takes only numbers, texts, enums, records, and arrays and lists of those.
 */
public interface Binding {
    /** Returns a new handle. */
    default long create() {
        return 0;
    }

    /** Ends a handle. */
    default void destroy(long handle) {}

    /** Sends a handle's next work to a stream. */
    @Crosses(Crosses.Way.ONE_WAY)
    default void direct(long handle, long stream) {}

    /**
     * Tells whether a handle has memory on the device, so that its uses on different streams must follow each other.
     */
    @Crosses(Crosses.Way.ONCE)
    default boolean keepsDeviceState() {
        return false;
    }

    /** Tells whether its functions may need more stack than a Java thread has. Each call then costs a new thread. */
    @Crosses(Crosses.Way.ONCE)
    default boolean needsDeepStack() {
        return false;
    }

    /** Tells whether its calls only enqueue work, and that work may be repeated from a CUDA graph. */
    @Crosses(Crosses.Way.ONCE)
    default boolean isRecordable() {
        return true;
    }

    /**
     * Tells whether its work synchronises the device, which would fail beside another thread's recording, and break
     * that.
     */
    @Crosses(Crosses.Way.ONCE)
    default boolean synchronisesDevice() {
        return false;
    }

    /** Tells whether making or destroying a plan loads modules and synchronises the device. */
    @Crosses(Crosses.Way.ONCE)
    default boolean plansOnDevice() {
        return false;
    }
}
