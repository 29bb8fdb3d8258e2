package io.warpbay.internal.worker;

import io.warpbay.device.DeviceRestartException;
import org.jspecify.annotations.Nullable;

/**
 * Why a worker has ended.
 *
 * @param reason the end of a sentence
 */
public record Ending(String reason, @Nullable Throwable cause) {
    /** Returns what a call gets that was under way. */
    public DeviceRestartException inFlight() {
        return new DeviceRestartException(
                "The GPU's worker process was lost: " + this + ". A new one is being started, so a retry can succeed."
                        + " Frozen arrays are whole, and all others are lost.",
                cause);
    }

    /** Returns what a later use of something gets that was lost with it. */
    public DeviceRestartException lost(String what) {
        return new DeviceRestartException(
                what + " was lost with the GPU's worker process: " + this + ". A retry can succeed if it makes that"
                        + " anew; only frozen arrays outlive a fault.",
                cause);
    }

    @Override
    public String toString() {
        return reason.replaceFirst("\\.$", "");
    }
}
