package io.warpbay.cuda;

import io.warpbay.internal.cuda.GpuPlatform;
import io.warpbay.internal.runtime.ActiveToolkit;
import io.warpbay.internal.runtime.Selection;
import io.warpbay.kernel.KernelService;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Registers the GPUs, and what needs them, while a toolkit is in use. */
@Component
public final class CudaComponent {
    private final List<CudaDevice> devices = new ArrayList<>();
    private final Deque<ServiceRegistration<?>> registrations = new ArrayDeque<>();

    /** Called by Declarative Services. */
    @Activate
    public CudaComponent(BundleContext context, @Reference ActiveToolkit active, @Reference Selection selection) {
        Bindings bindings = new Bindings(active);
        active.gpus().forEach(gpu -> devices.add(new CudaDevice(gpu, bindings, active.settings())));
        // The default device brings the array services, so it comes after all that their users may look for.
        registrations.push(context.registerService(GpuPlatform.class, new GpuPlatform(active), null));
        KernelService kernels = (source, name) -> new RawKernel(
                bindings.compiler(), source, name, active.gpus().get(0).capability());
        registrations.push(context.registerService(KernelService.class, kernels, null));
        devices.stream()
                .sorted(Comparator.comparing(selection::isDefault))
                .forEach(device -> registrations.push(device.register(context, selection.isDefault(device))));
    }

    @Deactivate
    void stop() {
        registrations.forEach(ServiceRegistration::unregister);
        devices.forEach(CudaDevice::close);
    }
}
