package io.warpbay.cublas;

import io.warpbay.blas.Blas;
import io.warpbay.internal.backend.MatmulLibrary;
import io.warpbay.internal.cuda.GpuPlatform;
import io.warpbay.internal.runtime.ActiveToolkit;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * Registers the services of cuBLAS where it can run. A matrix product waits for its download; {@link Blas} appears
 * after it.
 */
@Component
public final class CublasComponent {
    private final CublasService service;
    private final Deque<Runnable> undo = new ConcurrentLinkedDeque<>();

    /** Called by Declarative Services. */
    @Activate
    public CublasComponent(BundleContext context, @Reference GpuPlatform platform) {
        ActiveToolkit active = platform.active();
        CublasService cublas = new CublasService(active);
        service = cublas;
        if (active.obstacle(new CublasState()).isEmpty()) {
            undo.add(context.registerService(MatmulLibrary.class, cublas, null)::unregister);
            undo.push(active.arrivals()
                    .expect(
                            CublasState.NAME,
                            () -> undo.add(context.registerService(Blas.class, cublas, null)::unregister)));
        }
    }

    @Deactivate
    void stop() {
        while (!undo.isEmpty()) {
            undo.pop().run();
        }
        service.close();
    }
}
