package io.warpbay.runtime;

import io.warpbay.internal.host.Errand;
import io.warpbay.internal.loader.Gpu;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The context of the only GPU, made while the toolkit is still being chosen if a program is waiting for arrays by then.
 * The device later retains it too.
 */
final class EarlyContext implements AutoCloseable {
    private final CompletableFuture<Boolean> wanted;
    private final Errand making;
    private volatile Optional<Runnable> release = Optional.empty();

    EarlyContext(DriverChoice driver, Launcher launcher) {
        List<Gpu> gpus = driver.status().gpus();
        wanted = launcher.arraysWanted().thenApply(marker -> true);
        making = Errand.start(() -> {
            if (gpus.size() == 1 && wanted.join()) {
                release = driver.loader().orElseThrow().retainContext(gpus.get(0));
            }
        });
    }

    /** Leaves the context to the device, unless it is being made already. */
    void stopWaiting() {
        wanted.complete(false);
    }

    @Override
    public void close() {
        stopWaiting();
        making.close();
        release.ifPresent(Runnable::run);
    }
}
