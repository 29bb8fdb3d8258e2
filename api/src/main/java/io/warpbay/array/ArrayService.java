package io.warpbay.array;

import io.warpbay.device.Device;
import io.warpbay.device.DeviceService;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The service that opens scopes. It is registered while there is a default device, and stays if that fails, to serve
 * the others. Each bundle gets its own instance, whose scopes are closed when the bundle stops or releases the service.
 */
@ProviderType
public interface ArrayService {
    /** Opens a scope on the default device. */
    Scope openScope();

    /** Opens a scope on the default device, with the given choice of stream. */
    Scope openScope(StreamPolicy stream);

    /** Opens a scope on a device from the {@link DeviceService}. */
    Scope openScope(Device device);

    /** Opens a scope on a device, with the given choice of stream. */
    Scope openScope(Device device, StreamPolicy stream);
}
