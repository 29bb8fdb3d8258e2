package io.warpbay.monitor;

import io.warpbay.device.Device;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.osgi.annotation.versioning.ProviderType;

/** NVML as a service. It comes with the driver, and sees the work of all processes. */
@ProviderType
public interface GpuMonitor {
    /** Reads a GPU's sensors now, without starting to use it. */
    Reading read(Device gpu);

    /**
     * A GPU at one moment. What it cannot measure is empty.
     *
     * @param busyPercent how much of the last sampling period a kernel ran
     * @param memoryBusyPercent how much of it memory was read or written
     * @param usedBytes the memory that is allocated
     * @param totalBytes the memory that is installed
     * @param celsius the temperature of the chip
     * @param watts the power that the board draws
     */
    record Reading(
            OptionalInt busyPercent,
            OptionalInt memoryBusyPercent,
            OptionalLong usedBytes,
            OptionalLong totalBytes,
            OptionalInt celsius,
            OptionalDouble watts) {}
}
