package io.warpbay.internal.host;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;

/**
 * Work on another thread that only makes later work faster, such as by loading its classes. Nobody asks for the
 * outcome: what fails here fails again where it is needed.
 */
public final class Errand implements AutoCloseable {
    private final CompletableFuture<Void> done;

    private Errand(FutureTask<?> work) {
        done = CompletableFuture.runAsync(
                work, task -> Daemons.newThread("warpbay-errand", task).start());
    }

    /** Starts the work. */
    public static Errand start(Work work) {
        return new Errand(new FutureTask<>(() -> {
            work.run();
            return true;
        }));
    }

    /** Waits for its end, so that it outlives no bundle. */
    @Override
    public void close() {
        done.join();
    }

    /** What an errand does. */
    public interface Work {
        /** Does it. */
        void run() throws Exception;
    }
}
