package io.warpbay.internal.host;

import io.warpbay.device.Device;
import io.warpbay.device.DeviceKind;
import java.util.Comparator;

/** The order in which devices are shown. */
public final class DeviceOrder {
    /** The GPUs in the driver's order, then the CPU. */
    public static final Comparator<Device> LISTED = Comparator.comparing(
                    (Device device) -> device.kind() == DeviceKind.CPU)
            .thenComparing(device -> device.id().length())
            .thenComparing(Device::id);

    private DeviceOrder() {}
}
