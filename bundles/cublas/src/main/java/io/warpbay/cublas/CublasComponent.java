package io.warpbay.cublas;

import io.warpbay.blas.Blas;
import io.warpbay.internal.backend.MatmulLibrary;
import io.warpbay.internal.cuda.GpuPlatform;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Registers the services of cuBLAS where it can run. */
@Component
public final class CublasComponent {
    private final CublasService service;
    private final @Nullable ServiceRegistration<?> registration;

    /** Called by Declarative Services. */
    @Activate
    public CublasComponent(BundleContext context, @Reference GpuPlatform platform) {
        service = new CublasService(platform.active().toolkit());
        registration = CublasState.obstacle(platform.active()).isPresent()
                ? null
                : context.registerService(
                        new String[] {Blas.class.getName(), MatmulLibrary.class.getName()}, service, null);
    }

    @Deactivate
    void stop() {
        if (registration != null) {
            registration.unregister();
        }
        service.close();
    }
}
