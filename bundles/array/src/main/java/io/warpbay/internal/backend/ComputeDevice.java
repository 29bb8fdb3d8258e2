package io.warpbay.internal.backend;

import io.warpbay.device.Device;
import java.util.Map;

/** A device that can hold arrays. A bundle adds one by registering it as this and as a {@link Device}. */
public interface ComputeDevice extends Device {
    /** Returns the queue that all threads share. */
    WorkQueue sharedQueue();

    /** Returns a queue that the caller has to itself until it releases it. */
    WorkQueue openQueue();

    /** Throws the cause if the device has failed for good. */
    default void checkUsable() {}

    /** Returns its service properties. */
    default Map<String, Object> properties(boolean isDefault) {
        return Map.of(ID, id(), DEFAULT, isDefault);
    }
}
