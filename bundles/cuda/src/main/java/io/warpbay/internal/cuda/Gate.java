package io.warpbay.internal.cuda;

import io.warpbay.WarpbayException;
import io.warpbay.device.CudaException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/** Keeps native handles from being destroyed while a call uses them, and from being used afterwards. */
public final class Gate {
    private final ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
    private final Supplier<RuntimeException> refusal;
    private final Guard guard;
    private volatile boolean closing;
    private volatile boolean closed;

    /** Creates an open gate for what {@code subject} names in a message. */
    public Gate(String subject) {
        this(subject, new Guard() {});
    }

    /** Creates one whose calls a guard watches. */
    public Gate(String subject, Guard guard) {
        this.refusal =
                () -> new IllegalStateException(subject + " has been stopped. Get its services again once it is back.");
        this.guard = guard;
    }

    /** Returns what {@code work} does, or throws {@link IllegalStateException} if the gate is closed. */
    public <T> T call(Supplier<T> work) {
        return callOrElse(work, refusal);
    }

    /** As {@link #call}, with another exception. */
    public <T> T callOrElse(Supplier<T> work, Supplier<RuntimeException> ifClosed) {
        // Closing may wait for a call that hangs, and a new one must not queue up behind that.
        if (closing && lock.getReadHoldCount() == 0 && !lock.isWriteLockedByCurrentThread()) {
            throw ifClosed.get();
        }
        enter();
        try {
            if (closed) {
                throw ifClosed.get();
            }
            guard.check();
            return work.get();
        } catch (CudaException e) {
            throw guard.inspect(e);
        } finally {
            lock.readLock().unlock();
        }
    }

    /** Throws as {@link #call} would, for work that uses no handle. */
    public void checkOpen() {
        if (closed) {
            throw refusal.get();
        }
        guard.check();
        if (!guard.isReady()) {
            guard.await();
        }
    }

    /** As {@link #call}, without a result. */
    public void run(Runnable work) {
        call(() -> {
            work.run();
            return this;
        });
    }

    /** Runs a wait, which closing makes needless but a failure must not hide from. */
    public void waitIfOpen(Runnable wait) {
        guard.check();
        enter();
        try {
            if (!closed) {
                run(wait);
            }
        } finally {
            lock.readLock().unlock();
        }
    }

    /** Runs work that closing makes needless, such as freeing. */
    public void runIfOpen(Runnable work) {
        lock.readLock().lock();
        try {
            if (!closed) {
                work.run();
            }
        } finally {
            lock.readLock().unlock();
        }
    }

    /** Waits for the calls in flight, runs {@code cleanUp} alone, and refuses all later calls. */
    public void close(Runnable cleanUp) {
        closing = true;
        lock.writeLock().lock();
        try {
            if (!closed) {
                cleanUp.run();
            }
        } finally {
            closed = true;
            lock.writeLock().unlock();
        }
    }

    /** Waits so long for the calls in flight and holds up those of other threads, or returns false. */
    public boolean tryPause(long millis) {
        try {
            return lock.writeLock().tryLock(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Ends the pause. */
    public void proceed() {
        lock.writeLock().unlock();
    }

    /** Tells whether this thread is within a call, or has paused the others. */
    public boolean isEntered() {
        return lock.getReadHoldCount() > 0 || lock.isWriteLockedByCurrentThread();
    }

    /** Takes the read lock. A wait is made without it, since what ends the wait needs a pause. */
    private void enter() {
        lock.readLock().lock();
        while (!guard.isReady() && !closing) {
            lock.readLock().unlock();
            guard.await();
            lock.readLock().lock();
        }
    }

    /** Knows whether what is behind the gate has failed, for good or for a while. */
    public interface Guard {
        /** Throws the cause if it has failed for good. */
        default void check() {}

        /** Tells whether it takes calls now. */
        default boolean isReady() {
            return true;
        }

        /** Waits a while until it does, or throws. Within a call it throws at once. */
        default void await() {}

        /** Looks at a call's failure, and returns what to throw for it. */
        default WarpbayException inspect(CudaException failure) {
            return failure;
        }
    }
}
