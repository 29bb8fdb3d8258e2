package io.warpbay.runtime.swap;

import io.warpbay.internal.host.Daemons;
import io.warpbay.internal.loader.Gpu;
import io.warpbay.runtime.driver.DriverChoice;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The context of the only GPU, made while the toolkit is still being chosen if a program is waiting for arrays by then.
 * The device later retains it too.
 */
final class EarlyContext implements AutoCloseable {
    private final CompletableFuture<Boolean> wanted;
    private final CompletableFuture<Void> making;
    private volatile Optional<Runnable> release = Optional.empty();

    EarlyContext(DriverChoice driver, LauncherProgress launcher) {
        List<Gpu> gpus = driver.status().gpus();
        wanted = launcher.arraysWanted().thenApply(marker -> true);
        making = CompletableFuture.runAsync(
                () -> {
                    if (gpus.size() == 1 && driver.supervisor().isEmpty() && wanted.join()) {
                        release = driver.loader().orElseThrow().retainContext(gpus.get(0));
                    }
                },
                task -> Daemons.newThread("warpbay-context", task).start());
    }

    /** Leaves the context to the device, unless it is being made already. */
    void stopWaiting() {
        wanted.complete(false);
    }

    @Override
    public void close() {
        stopWaiting();
        // What failed here fails again where the context is needed.
        making.exceptionally(failure -> null).join();
        release.ifPresent(Runnable::run);
    }
}
