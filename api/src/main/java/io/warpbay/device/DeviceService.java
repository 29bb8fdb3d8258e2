package io.warpbay.device;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** The service that lists the devices. It is registered while the default device can be used. */
@ProviderType
public interface DeviceService {
    /** Returns the usable devices: the GPUs in the driver's order, then the CPU. */
    List<Device> devices();

    /** Returns the device that the setting {@code warpbay.device} selects. */
    Device defaultDevice();
}
