package io.warpbay.cpu;

import io.warpbay.internal.host.Daemons;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Spreads numbered pieces of work over the cores. The caller works too, so a busy pool only makes it slower. */
final class Workers {
    /** The number of elements that are worth handing to another thread. */
    static final int GRAIN = 1 << 15;

    private final int count = Runtime.getRuntime().availableProcessors();
    private final ThreadPoolExecutor pool = new ThreadPoolExecutor(
            count,
            count,
            10,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(count),
            task -> Daemons.newThread("warpbay-cpu", task),
            new ThreadPoolExecutor.DiscardPolicy());

    Workers() {
        pool.allowCoreThreadTimeOut(true);
    }

    static long pieces(long size, long each) {
        return (size + each - 1) / each;
    }

    int count() {
        return count;
    }

    void close() {
        pool.shutdown();
    }

    /** Does all pieces, each thread with a worker of its own, and returns when they are done. */
    void forEach(long pieces, Supplier<LongConsumer> worker) {
        Job job = new Job(pieces, worker);
        for (long helper = 1; helper < Math.min(count, pieces); helper++) {
            pool.execute(job);
        }
        job.run();
        job.finish();
    }

    private static final class Job implements Runnable {
        private final long pieces;
        private final Supplier<LongConsumer> worker;
        private final AtomicLong next = new AtomicLong();
        /** Each thread holds the read lock while it works, so taking the write lock waits for them all. */
        private final ReadWriteLock working = new ReentrantReadWriteLock();

        private volatile @Nullable Throwable failure;

        Job(long pieces, Supplier<LongConsumer> worker) {
            this.pieces = pieces;
            this.worker = worker;
        }

        @Override
        public void run() {
            working.readLock().lock();
            try {
                if (next.get() < pieces) {
                    LongConsumer own = worker.get();
                    for (long piece = next.getAndIncrement(); piece < pieces; piece = next.getAndIncrement()) {
                        own.accept(piece);
                    }
                }
            } catch (RuntimeException | Error e) {
                failure = e;
                next.set(pieces);
            } finally {
                working.readLock().unlock();
            }
        }

        void finish() {
            working.writeLock().lock();
            try {
                if (failure instanceof Error error) {
                    throw error;
                }
                if (failure instanceof RuntimeException exception) {
                    throw exception;
                }
            } finally {
                working.writeLock().unlock();
            }
        }
    }
}
