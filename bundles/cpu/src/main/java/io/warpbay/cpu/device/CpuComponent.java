package io.warpbay.cpu.device;

import io.warpbay.blas.Blas;
import io.warpbay.device.Device;
import io.warpbay.dnn.Dnn;
import io.warpbay.fft.Fft;
import io.warpbay.internal.array.ArrayLibrary;
import io.warpbay.internal.device.ComputeDevice;
import io.warpbay.internal.host.BundleClasses;
import io.warpbay.internal.math.HostAlgebra;
import io.warpbay.internal.runtime.DefaultDevice;
import io.warpbay.random.RandomArrays;
import io.warpbay.solver.Solver;
import io.warpbay.sparse.Sparse;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.annotation.bundle.Capability;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/**
 * Registers the CPU device once it is known whether it is the default. If it is, there is no GPU, and it also offers
 * the libraries' services.
 */
@Component
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=io.warpbay.device.Device")
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=io.warpbay.internal.device.ComputeDevice")
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=io.warpbay.internal.array.ArrayLibrary")
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=io.warpbay.blas.Blas")
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=io.warpbay.dnn.Dnn")
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=io.warpbay.fft.Fft")
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=io.warpbay.random.RandomArrays")
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=io.warpbay.solver.Solver")
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=io.warpbay.sparse.Sparse")
public final class CpuComponent {
    private static final List<Class<?>> SERVICES =
            List.of(Blas.class, Dnn.class, Fft.class, RandomArrays.class, Solver.class, Sparse.class);

    private final CpuDevice device = new CpuDevice();
    private final Deque<ServiceRegistration<?>> registrations = new ArrayDeque<>();

    /** Called by Declarative Services. */
    @Activate
    public CpuComponent(BundleContext context, @Reference DefaultDevice defaultDevice) {
        JavaLibraries libraries = new JavaLibraries(device);
        registrations.push(context.registerService(ArrayLibrary.class, libraries, null));
        registrations.push(context.registerService(
                new String[] {Device.class.getName(), ComputeDevice.class.getName()},
                device,
                FrameworkUtil.asDictionary(device.properties(defaultDevice.is(device)))));
        if (defaultDevice.is(device)) {
            SERVICES.forEach(type -> registrations.push(context.registerService(
                    type.getName(),
                    libraries.service(type),
                    FrameworkUtil.asDictionary(Map.of(Device.ID, new String[] {device.id()})))));
        }
    }

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    void setAlgebra(HostAlgebra algebra) {
        device.use(algebra);
    }

    void unsetAlgebra(HostAlgebra algebra) {
        if (device.algebra().equals(Optional.of(algebra))) {
            device.use(null);
        }
    }

    @Deactivate
    void stop(BundleContext context) {
        BundleClasses.loadBeforeStop(context);
        registrations.forEach(ServiceRegistration::unregister);
        device.close();
    }
}
