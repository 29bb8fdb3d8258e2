package io.warpbay.internal.cuda;

import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/** Keeps native handles from being destroyed while a call uses them, and from being used afterwards. */
public final class Gate {
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private final String subject;
    private boolean closed;

    /** Creates an open gate for what {@code subject} names in a message. */
    public Gate(String subject) {
        this.subject = subject;
    }

    /** Returns what {@code work} does, or throws {@link IllegalStateException} if the gate is closed. */
    public <T> T call(Supplier<T> work) {
        lock.readLock().lock();
        try {
            if (closed) {
                throw new IllegalStateException(subject + " has been stopped. Get its services again once it is back.");
            }
            return work.get();
        } finally {
            lock.readLock().unlock();
        }
    }

    /** As {@link #call}, without a result. */
    public void run(Runnable work) {
        call(() -> {
            work.run();
            return this;
        });
    }

    /** Runs work that closing makes needless, such as freeing or waiting. */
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
}
