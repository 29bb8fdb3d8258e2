package io.warpbay.internal.library;

import io.warpbay.device.Device;
import io.warpbay.device.DeviceKind;
import io.warpbay.internal.array.ArrayLibrary;
import io.warpbay.internal.cuda.GpuPlatform;
import io.warpbay.internal.host.BundleClasses;
import io.warpbay.internal.host.Daemons;
import io.warpbay.internal.host.Shutdown;
import io.warpbay.internal.runtime.ActiveToolkit;
import io.warpbay.internal.runtime.ToolkitUser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;

/**
 * Keeps a library's service registered, in its own bundle's name, for the GPUs that the toolkit in use lets it serve.
 * Its monitor guards the registration, and the framework is called under it.
 */
final class LibraryRegistration<S, B extends Binding> implements ToolkitUser, ArrayLibrary {
    private final VendorLibrary<S, B> library;
    private final BundleContext context;
    private final GpuPlatform platform;
    private final LibraryGateway<B> gateway;
    private final S service;
    private final ServiceRegistration<?> forArrays;
    private final Runnable leave;
    private volatile Runnable forgetDownload = () -> {};
    private volatile boolean closed;
    private @Nullable ServiceRegistration<?> registration;

    LibraryRegistration(VendorLibrary<S, B> library, BundleContext context, GpuPlatform platform) {
        this.library = library;
        this.context = context;
        this.platform = platform;
        // The failing call holds locks, so another thread takes the service away.
        gateway = new LibraryGateway<>(
                library,
                platform,
                () -> Daemons.newThread("warpbay-failure", this::update).start());
        service = library.serve(gateway);
        forArrays = context.registerService(ArrayLibrary.class, this, null);
        leave = platform.slot().join(this);
    }

    @Override
    public <T> Optional<T> serve(Class<T> type, Device device) {
        return type == library.type
                        && !closed
                        && device.kind() == DeviceKind.CUDA
                        && gateway.awaitCoverage().served().contains(device.id())
                ? Optional.of(type.cast(service))
                : Optional.empty();
    }

    @Override
    public Optional<String> whyNot(Class<?> type, Device device) {
        return type == library.type ? Optional.of(gateway.awaitCoverage().reason()) : Optional.empty();
    }

    @Override
    public void prepare(ActiveToolkit next) {
        gateway.prepare(next, platform.inUse().get());
    }

    @Override
    public void follow() {
        forgetDownload.run();
        ActiveToolkit active = platform.slot().current();
        forgetDownload =
                active.obstacle(library).isEmpty() ? active.downloads().expect(library.name(), this::update) : () -> {};
        update();
        gateway.retireOthers();
    }

    @Override
    public void gpuFailed() {
        update();
    }

    void close() {
        BundleClasses.loadBeforeStop(context);
        leave.run();
        forgetDownload.run();
        closed = true;
        update();
        forArrays.unregister();
        Shutdown.step(library.name(), gateway::close);
    }

    private synchronized void update() {
        ActiveToolkit active = platform.slot().current();
        Set<String> failed = platform.slot().failures().keySet();
        List<String> served = closed
                ? List.of()
                : gateway.coverage(active).served().stream()
                        .filter(gpu -> !failed.contains(gpu))
                        .toList();
        Map<String, Object> properties = new HashMap<>(active.properties());
        properties.put(Device.ID, served.toArray(String[]::new));
        ServiceRegistration<?> registered = registration;
        if (served.isEmpty()) {
            registration = null;
            Optional.ofNullable(registered).ifPresent(ServiceRegistration::unregister);
        } else if (registered == null) {
            registration = context.registerService(library.type, service, FrameworkUtil.asDictionary(properties));
        } else {
            registered.setProperties(FrameworkUtil.asDictionary(properties));
        }
    }
}
