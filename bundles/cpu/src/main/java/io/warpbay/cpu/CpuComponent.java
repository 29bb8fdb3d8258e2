package io.warpbay.cpu;

import io.warpbay.internal.runtime.Selection;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Registers the CPU device once it is known whether it is the default. */
@Component
public final class CpuComponent {
    private final CpuDevice device = new CpuDevice();
    private final ServiceRegistration<?> registration;

    /** Called by Declarative Services. */
    @Activate
    public CpuComponent(BundleContext context, @Reference Selection selection) {
        registration = device.register(context, selection.isDefault(device));
    }

    @Deactivate
    void stop() {
        registration.unregister();
        device.close();
    }
}
