package io.warpbay.internal.loader;

import io.warpbay.device.ComputeCapability;
import java.util.UUID;

/** A GPU as the driver describes it, before it has a context. */
public record Gpu(int ordinal, String name, UUID uuid, ComputeCapability capability, long totalBytes) {
    /** Returns the name that the setting {@code warpbay.device} takes. */
    public String id() {
        return "cuda:" + ordinal;
    }
}
