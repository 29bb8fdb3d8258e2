package io.warpbay.cublas;

import io.warpbay.blas.Blas;
import io.warpbay.internal.backend.MatmulLibrary;
import io.warpbay.internal.cuda.GpuPlatform;
import io.warpbay.internal.host.Stragglers;
import io.warpbay.internal.runtime.ActiveToolkit;
import io.warpbay.internal.runtime.ToolkitSlot;
import io.warpbay.internal.runtime.ToolkitUser;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.bundle.Capability;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * Registers the services of cuBLAS where it can run. A matrix product waits for its download; {@link Blas} appears
 * after it.
 */
@Component
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=io.warpbay.blas.Blas")
public final class CublasComponent {
    private final BundleContext context;
    private final ToolkitSlot slot;
    private final CublasService service;
    private final ServiceRegistration<?> matmul;
    private final Runnable leave;
    private volatile Runnable forget = () -> {};
    private @Nullable ServiceRegistration<?> blas;
    private boolean stopped;

    /** Called by Declarative Services. */
    @Activate
    public CublasComponent(BundleContext context, @Reference GpuPlatform platform) {
        this.context = context;
        this.slot = platform.slot();
        this.service = new CublasService(slot);
        this.matmul = context.registerService(MatmulLibrary.class, service, null);
        this.leave = slot.join(new ToolkitUser() {
            @Override
            public void prepare(ActiveToolkit next) {
                service.prepare(next, platform.inUse().get());
            }

            @Override
            public void follow() {
                followToolkit();
            }
        });
    }

    @Deactivate
    void stop() {
        Stragglers.provideFor(context);
        leave.run();
        forget.run();
        synchronized (this) {
            stopped = true;
        }
        updateRegistration();
        matmul.unregister();
        service.close();
    }

    private void followToolkit() {
        forget.run();
        ActiveToolkit active = slot.current();
        forget = CublasService.mayRun(active)
                ? active.arrivals().expect(CublasState.NAME, this::updateRegistration)
                : () -> {};
        updateRegistration();
        service.retireOthers();
    }

    private synchronized void updateRegistration() {
        ActiveToolkit active = slot.current();
        ServiceRegistration<?> registered = blas;
        if (stopped || !CublasService.isThere(active)) {
            blas = null;
            Optional.ofNullable(registered).ifPresent(ServiceRegistration::unregister);
        } else if (registered == null) {
            blas = context.registerService(Blas.class, service, FrameworkUtil.asDictionary(active.properties()));
        } else {
            registered.setProperties(FrameworkUtil.asDictionary(active.properties()));
        }
    }
}
