package io.warpbay.device;

import java.util.Optional;
import java.util.UUID;
import org.osgi.annotation.versioning.ProviderType;

/** A processor with memory for arrays. Each usable one is registered as a service. */
@ProviderType
public interface Device {
    /** The service property with the device's {@link #id()}, a {@code String}. */
    String ID = "warpbay.device.id";

    /** The service property that tells whether the setting {@code warpbay.device} selects it, a {@code Boolean}. */
    String DEFAULT = "warpbay.device.default";

    /** Returns the name that the setting {@code warpbay.device} takes: {@code cpu}, {@code cuda:0} and so on. */
    String id();

    /** Returns the name for people, such as {@code NVIDIA H100 80GB HBM3}. */
    String name();

    /** Returns the sort of processor. */
    DeviceKind kind();

    /** Returns a GPU's identity, which unlike {@link #id()} does not depend on {@code CUDA_VISIBLE_DEVICES}. */
    Optional<UUID> uuid();

    /** Returns a GPU's architecture. */
    Optional<ComputeCapability> capability();

    /** Returns the size of the device's memory; for the CPU, the limit of the Java heap. */
    long totalBytes();

    /** Measures the device's memory now. */
    MemoryUsage memory();

    /** Returns the most that {@link MemoryUsage#usedBytes()} has been since the start, or since {@link #resetPeak}. */
    long peakBytes();

    /** Sets the peak to what is in use now. */
    void resetPeak();

    /** Waits for the device's work, then gives back the memory that is kept for reuse. */
    void trim();
}
