package io.warpbay.cuda.stream;

import io.warpbay.WarpbayException;
import java.util.concurrent.locks.LockSupport;

/** The moment at which a stream has done its first {@code count} pieces of work. */
public record StreamPosition(GpuStream stream, long count) {
    private static final long SPIN_NANOS = 100_000;

    /** A sleep can overrun by a millisecond, so only a wait that is long beside that takes one. */
    private static final long AWAKE_NANOS = 100_000_000;

    private static final long LONGEST_SLEEP_NANOS = 2_000_000;

    /** Asks the GPU whether the moment has come. */
    public boolean isReached() {
        return stream.events.isReached(count);
    }

    /** Waits for the moment, or throws {@link WarpbayException} if the thread is interrupted. */
    public void await() {
        await(Long.MAX_VALUE);
    }

    /**
     * Waits at most so long. It asks again and again, since a wait inside the driver could not be ended, and would pin
     * a virtual thread.
     */
    @SuppressWarnings("ThreadPriorityCheck") // yielding only lends the core; nothing depends on it
    public boolean await(long nanos) {
        long start = System.nanoTime();
        while (!isReached()) {
            long waited = System.nanoTime() - start;
            if (Thread.currentThread().isInterrupted()) {
                throw new WarpbayException(
                        "Interrupted while waiting for the GPU; its work goes on.", new InterruptedException());
            }
            if (waited >= nanos) {
                return false;
            }
            if (waited < SPIN_NANOS) {
                Thread.onSpinWait();
            } else if (waited < AWAKE_NANOS) {
                Thread.yield();
            } else {
                LockSupport.parkNanos(Math.min(waited / 100, LONGEST_SLEEP_NANOS));
            }
        }
        return true;
    }

    /** Waits whatever happens, as one must before memory is given up. */
    public void awaitUninterruptibly() {
        stream.events.await(count);
    }

    /** Tells whether the moment has come, as far as is known without asking. */
    public boolean isKnownReached() {
        return stream.events.isKnownReached(count);
    }
}
