package io.warpbay.internal.host;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/**
 * A thread with a deep stack, which makes one call for another while that waits. An overflow in native code would end
 * the process.
 */
public final class Deputy extends Thread {
    private static final long STACK_BYTES = 16 << 20;

    private final List<Runnable> handedBack;

    private Deputy(Runnable call, List<Runnable> handedBack) {
        super(null, call, "warpbay-deputy", STACK_BYTES, false);
        this.handedBack = handedBack;
        setDaemon(true);
    }

    /**
     * Returns or throws what {@code call} does. An interrupt waits for it, since the call uses what the caller holds.
     */
    public static <T> T call(Supplier<T> call) {
        List<Runnable> handedBack = new ArrayList<>();
        CompletableFuture<T> result = CompletableFuture.supplyAsync(call, task -> new Deputy(task, handedBack).start());
        try {
            return result.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof RuntimeException failure) {
                throw failure;
            }
            throw e;
        } finally {
            handedBack.forEach(Runnable::run);
        }
    }

    /** Leaves something, such as a log message, to the thread that waits. */
    public void handBack(Runnable task) {
        handedBack.add(task);
    }
}
