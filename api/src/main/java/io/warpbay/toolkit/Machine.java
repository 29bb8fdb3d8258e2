package io.warpbay.toolkit;

import io.warpbay.CudaVersion;
import io.warpbay.device.ComputeCapability;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What decides which toolkits a machine can use.
 *
 * @param platform the operating system and processor: {@code linux-x86_64}, {@code linux-aarch64} or
 *     {@code windows-x86_64}
 * @param driver the newest CUDA release that the driver knows, if there is a driver
 * @param gpus the capabilities of the visible GPUs
 * @param l4t on a Jetson, the major release of Linux for Tegra, such as 36
 * @param glibc the C library's minor version, such as 31 for glibc 2.31, if that is known
 */
public record Machine(
        String platform,
        Optional<CudaVersion> driver,
        List<ComputeCapability> gpus,
        OptionalInt l4t,
        OptionalInt glibc) {
    /** Copies the list. */
    public Machine {
        gpus = List.copyOf(gpus);
    }

    /** Returns this machine with another driver. */
    public Machine withDriver(CudaVersion version) {
        return new Machine(platform, Optional.of(version), gpus, l4t, glibc);
    }

    /** Tells whether the operating system is Windows. */
    public boolean isWindows() {
        return platform.startsWith("windows");
    }
}
