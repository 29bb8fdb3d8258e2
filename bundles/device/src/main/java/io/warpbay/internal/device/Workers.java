package io.warpbay.internal.device;

import io.warpbay.internal.host.Daemons;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Spreads numbered pieces of work over threads. The caller works too, so a busy pool only makes it slower. */
public final class Workers {
    /** Waking a thread takes about as long, and the next work of a program often comes sooner. */
    private static final long SPIN_NANOS = 100_000;

    private final int count;
    private final ThreadPoolExecutor pool;

    /** Works on up to so many threads at a time, which end when they have been idle for a while. */
    public Workers(String name, int count) {
        this.count = count;
        pool = new ThreadPoolExecutor(
                Math.max(1, count - 1),
                Math.max(1, count - 1),
                10,
                TimeUnit.SECONDS,
                new SpinningQueue(count),
                task -> Daemons.newThread(name, task),
                new ThreadPoolExecutor.DiscardPolicy());
        pool.allowCoreThreadTimeOut(true);
    }

    /** Returns how many pieces of a size it takes to cover a whole. */
    public static long pieces(long whole, long each) {
        return (whole + each - 1) / each;
    }

    /** Returns the most threads that work at a time. */
    public int count() {
        return count;
    }

    /** Lets the threads end. From now on, callers do all the work. */
    public void close() {
        pool.shutdown();
    }

    /** Tells whether it has been closed. */
    public boolean isClosed() {
        return pool.isShutdown();
    }

    /** Does all pieces, each thread with a worker of its own, and returns when they are done. */
    public void forEach(long pieces, Supplier<LongConsumer> worker) {
        Job job = new Job(pieces, worker);
        for (long helper = 1; helper < Math.min(count, pieces); helper++) {
            pool.execute(job::help);
        }
        job.work();
        spinUntil(() -> job.helping == 0);
        job.finish();
    }

    private static void spinUntil(BooleanSupplier condition) {
        if (!condition.getAsBoolean()) {
            for (long start = System.nanoTime();
                    !condition.getAsBoolean() && System.nanoTime() - start < SPIN_NANOS; ) {
                Thread.onSpinWait();
            }
        }
    }

    @SuppressWarnings("serial")
    private static final class SpinningQueue extends LinkedBlockingQueue<Runnable> {
        SpinningQueue(int capacity) {
            super(capacity);
        }

        @Override
        public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
            spinUntil(() -> !isEmpty());
            return super.poll(timeout, unit);
        }
    }

    private static final class Job {
        private final long pieces;
        private final Supplier<LongConsumer> worker;
        private final AtomicLong next = new AtomicLong();
        private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        private final Set<Thread> helpers = new HashSet<>();

        /** Their number, for a look without the monitor. */
        private volatile int helping;

        Job(long pieces, Supplier<LongConsumer> worker) {
            this.pieces = pieces;
            this.worker = worker;
        }

        void help() {
            synchronized (this) {
                helpers.add(Thread.currentThread());
                helping = helpers.size();
            }
            work();
            synchronized (this) {
                helpers.remove(Thread.currentThread());
                helping = helpers.size();
                notifyAll();
            }
        }

        void work() {
            try {
                if (next.get() < pieces) {
                    LongConsumer own = worker.get();
                    for (long piece = next.getAndIncrement(); piece < pieces; piece = next.getAndIncrement()) {
                        own.accept(piece);
                    }
                }
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
                next.set(pieces);
            }
        }

        /** The helpers use the caller's memory, so it never leaves before them. It passes an interrupt on instead. */
        synchronized void finish() {
            boolean interrupted = false;
            while (!helpers.isEmpty()) {
                try {
                    wait();
                } catch (InterruptedException e) {
                    interrupted = true;
                    helpers.forEach(Thread::interrupt);
                }
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
            if (failure.get() instanceof Error error) {
                throw error;
            }
            if (failure.get() instanceof RuntimeException exception) {
                throw exception;
            }
        }
    }
}
