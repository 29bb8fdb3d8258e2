package io.warpbay.cuda.stream;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * Keeps apart the calls that must not meet in one context. cuFFT's planner can hang beside the loading of a module, and
 * a call that synchronises the device fails beside a capture, which it breaks too.
 *
 * <p>The driver makes such a call wait for all running kernels, and holds up other threads' copies meanwhile. So the
 * caller waits for those kernels first, outside the driver and with no lock. The device's gate is held throughout.
 */
public final class ExclusiveCalls {
    private final Streams streams;

    /** Held for one call. Nothing of Warpbay's is taken under it but a stream's marks. */
    private final Lock lock = new ReentrantLock();

    private final Set<CapturedGraphs> capturing = new HashSet<>();

    /** Takes the streams whose work such calls wait for. */
    public ExclusiveCalls(Streams streams) {
        this.streams = streams;
    }

    /** Loads or unloads a module. */
    public void changeModules(Runnable call) {
        streams.awaitEnqueued();
        locked(call);
    }

    /**
     * Makes a call that may synchronise the device.
     *
     * @param waits whether it is known to wait for running kernels
     */
    public <T> T outsideCaptures(boolean waits, Supplier<T> call) {
        if (waits) {
            streams.awaitEnqueued();
        }
        lock.lock();
        try {
            List.copyOf(capturing).forEach(CapturedGraphs::pause);
            return call.get();
        } finally {
            lock.unlock();
        }
    }

    /** Forgets the captures that were open in a worker that has ended. */
    public void renew() {
        locked(capturing::clear);
    }

    void locked(Runnable work) {
        lock.lock();
        try {
            work.run();
        } finally {
            lock.unlock();
        }
    }

    /** Returns the captures that are open. The lock guards them. */
    Set<CapturedGraphs> capturing() {
        return capturing;
    }
}
