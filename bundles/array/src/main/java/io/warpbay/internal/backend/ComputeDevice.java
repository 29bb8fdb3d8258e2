package io.warpbay.internal.backend;

import io.warpbay.device.Device;
import java.util.Map;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;

/** A device that can hold arrays. A bundle adds one by registering it. */
public interface ComputeDevice extends Device {
    /** Returns the queue that all threads share. */
    WorkQueue sharedQueue();

    /** Returns a queue that the caller has to itself until it releases it. */
    WorkQueue openQueue();

    /** Registers this device as a service. */
    default ServiceRegistration<?> register(BundleContext context, boolean isDefault) {
        return context.registerService(
                new String[] {Device.class.getName(), ComputeDevice.class.getName()},
                this,
                FrameworkUtil.asDictionary(Map.of(ID, id(), DEFAULT, isDefault)));
    }
}
