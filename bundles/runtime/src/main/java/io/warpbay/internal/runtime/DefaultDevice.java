package io.warpbay.internal.runtime;

import io.warpbay.device.Device;
import java.util.Optional;

/**
 * The service that tells the devices' bundles which of them is the default. It is registered after any
 * {@link ToolkitSlot}.
 *
 * @param id that device's id, if it can be used
 */
public record DefaultDevice(Optional<String> id) {
    /** Tells whether a device is the default one. */
    public boolean is(Device device) {
        return id.equals(Optional.of(device.id()));
    }
}
