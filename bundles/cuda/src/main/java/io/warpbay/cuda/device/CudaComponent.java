package io.warpbay.cuda.device;

import io.warpbay.cuda.compile.Bindings;
import io.warpbay.cuda.log.Taps;
import io.warpbay.device.ComputeCapability;
import io.warpbay.device.Device;
import io.warpbay.internal.cuda.GpuPlatform;
import io.warpbay.internal.device.ComputeDevice;
import io.warpbay.internal.host.BundleClasses;
import io.warpbay.internal.host.Daemons;
import io.warpbay.internal.host.Shutdown;
import io.warpbay.internal.loader.Gpu;
import io.warpbay.internal.log.Diagnostics;
import io.warpbay.internal.runtime.ActiveToolkit;
import io.warpbay.internal.runtime.DefaultDevice;
import io.warpbay.internal.runtime.ToolkitSlot;
import io.warpbay.internal.runtime.ToolkitUser;
import io.warpbay.kernel.CudaKernels;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.Dictionary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.osgi.annotation.bundle.Capability;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Registers the GPUs, and what needs them, while a toolkit is in use. */
@Component
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=io.warpbay.internal.cuda.GpuPlatform")
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=io.warpbay.kernel.CudaKernels")
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=io.warpbay.device.Device")
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=io.warpbay.internal.device.ComputeDevice")
public final class CudaComponent {
    private static final Logger LOG = LoggerFactory.getLogger(CudaComponent.class);

    private final ToolkitSlot slot;
    private final DefaultDevice defaultDevice;
    private final Bindings bindings;
    private final List<CudaDevice> devices;

    /** What programs see of each GPU, and what goes with the last of them. */
    private final Map<CudaDevice, ServiceRegistration<?>> visible = new ConcurrentHashMap<>();

    private final Deque<ServiceRegistration<?>> shared = new ConcurrentLinkedDeque<>();

    /** These stay after a failure, so that the array services do too: for the CPU, and to tell the cause. */
    private final Deque<ServiceRegistration<?>> backEnds = new ArrayDeque<>();

    private final Runnable leave;
    private final Runnable shutDriverLog;

    /** Called by Declarative Services. */
    @Activate
    public CudaComponent(
            BundleContext context,
            @Reference ToolkitSlot slot,
            @Reference DefaultDevice defaultDevice,
            @Reference Diagnostics diagnostics) {
        this.slot = slot;
        this.defaultDevice = defaultDevice;
        bindings = new Bindings(slot, diagnostics);
        ActiveToolkit active = slot.current();
        shutDriverLog = Taps.attachDriver(slot, diagnostics);
        devices = active.gpus().stream()
                .map(gpu -> new CudaDevice(gpu, bindings, active.settings(), reason -> failed(gpu, reason)))
                .toList();
        leave = slot.join(new Follower());

        // The default device brings the array services, so it comes after all that their users may look for.
        shared.push(context.registerService(
                GpuPlatform.class, new GpuPlatform(slot, diagnostics, () -> List.copyOf(inUse())), null));
        ComputeCapability likeliest = active.gpus().get(0).capability();
        CudaKernels kernels = (source, name) -> new RawKernel(bindings, source, name, likeliest);
        shared.push(
                context.registerService(CudaKernels.class, kernels, FrameworkUtil.asDictionary(active.properties())));
        devices.forEach(
                device -> visible.put(device, context.registerService(Device.class, device, propertiesOf(device))));
        devices.stream()
                .sorted(Comparator.comparing(defaultDevice::is))
                .forEach(device -> backEnds.push(context.registerService(
                        ComputeDevice.class,
                        device,
                        FrameworkUtil.asDictionary(device.properties(defaultDevice.is(device))))));
        updateProperties();
    }

    @Deactivate
    void stop(BundleContext context) {
        BundleClasses.loadBeforeStop(context);
        leave.run();
        backEnds.forEach(ServiceRegistration::unregister);
        devices.forEach(this::withdraw);
        Shutdown.step("the compiler", bindings::close);
        devices.forEach(device -> Shutdown.step("the device " + device.id(), device::close));
        Shutdown.step("the driver's log", shutDriverLog);
    }

    private List<CudaDevice> inUse() {
        List<CudaDevice> sound =
                devices.stream().filter(device -> !device.hasFailed()).toList();
        return sound.stream().anyMatch(CudaDevice::isStarted)
                ? sound.stream().filter(CudaDevice::isStarted).toList()
                : sound.stream()
                        .sorted(Comparator.comparing(defaultDevice::is).reversed())
                        .limit(1)
                        .toList();
    }

    /** The failing call holds locks, so another thread takes the services away. */
    private void failed(Gpu gpu, String reason) {
        LOG.error("{}", reason);
        slot.noteFailure(gpu.id(), reason);
        Daemons.newThread("warpbay-failure", () -> {
                    devices.stream().filter(CudaDevice::hasFailed).forEach(this::withdraw);
                    slot.announceFailures();
                })
                .start();
    }

    private void withdraw(CudaDevice device) {
        Optional.ofNullable(visible.remove(device)).ifPresent(ServiceRegistration::unregister);
        while (visible.isEmpty() && !shared.isEmpty()) {
            Optional.ofNullable(shared.poll()).ifPresent(ServiceRegistration::unregister);
        }
    }

    private Dictionary<String, Object> propertiesOf(CudaDevice device) {
        Map<String, Object> properties = new HashMap<>(slot.current().properties());
        properties.putAll(device.properties(defaultDevice.is(device)));
        return FrameworkUtil.asDictionary(properties);
    }

    private void updateProperties() {
        try {
            visible.forEach((device, registration) -> registration.setProperties(propertiesOf(device)));
            shared.forEach(registration -> registration.setProperties(
                    FrameworkUtil.asDictionary(slot.current().properties())));
        } catch (IllegalStateException withdrawnMeanwhile) {
            LOG.debug("Handled: a service went while its properties were set", withdrawnMeanwhile);
        }
    }

    private final class Follower implements ToolkitUser {
        @Override
        public void prepare(ActiveToolkit next) {
            inUse().forEach(device -> CompilerCheck.run(bindings.compilerOf(next), device));
        }

        @Override
        public void follow() {
            bindings.forgetOthers();
            updateProperties();
        }
    }
}
