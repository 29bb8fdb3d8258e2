package io.warpbay.runtime;

import io.warpbay.internal.host.Daemons;
import io.warpbay.toolkit.ToolkitOffer;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Runs one choice's downloads on threads of their own, so that giving the choice up never waits for the network. */
final class Fetches {
    private volatile boolean abandoned;
    private volatile @Nullable Future<?> current;

    ToolkitOffer fetch(ToolkitOffer offer, Set<String> libraries) throws IOException {
        return await(() -> {
            offer.fetch(libraries);
            return offer;
        });
    }

    /** Returns what a download does, or throws {@link CancellationException} once the choice is given up. */
    <T> T await(Callable<T> download) throws IOException {
        FutureTask<T> task = new FutureTask<>(download);
        current = task;
        if (abandoned) {
            task.cancel(true);
        }
        Daemons.newThread("warpbay-download", task).start();
        try {
            return task.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure
                    ? failure
                    : new IOException(String.valueOf(e.getCause()), e.getCause());
        } catch (InterruptedException e) {
            task.cancel(true);
            Thread.currentThread().interrupt();
            throw new CancellationException("The wait for a download was interrupted");
        }
    }

    void abandon() {
        abandoned = true;
        Optional.ofNullable(current).ifPresent(task -> task.cancel(true));
    }
}
