package io.warpbay.engine.graph;

import io.warpbay.internal.host.Counts;
import io.warpbay.report.Count;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gets the JVM to collect garbage. A full collection stalls all of its threads for long, so a young one is tried first,
 * and those that can wait are rationed.
 */
public final class GarbageCollector {
    private static final Logger LOG = LoggerFactory.getLogger(GarbageCollector.class);

    /** After a collection, this many times its length must pass before an early one. */
    private static final int PAUSE_FACTOR = 9;

    /** The JVM drops a request that comes while native code holds an array. */
    private static final int MOST_REQUESTS = 20;

    private static final long REQUEST_PAUSE_NANOS = 1_000_000;
    private static final int FILLER_BYTES = 32 << 10;

    private final Lock lock = new ReentrantLock();
    private volatile long started;
    private volatile long nextEarly = System.nanoTime();
    private volatile long fullNanos;

    /** It has outlived the last full collection, and so no young one would find it. The lock guards it. */
    private Object tenured = new Object();

    @SuppressWarnings("UnusedVariable") // keeps the compiler from leaving the allocation out
    private volatile byte @Nullable [] filler;

    /** Tells whether the budget of time allows a collection that no failure has forced. */
    boolean allowsEarly() {
        return System.nanoTime() - nextEarly >= 0;
    }

    /**
     * Brings the next young collection forward by filling the young generation, since Java has no call for that. It
     * gives up, and returns false, after half the time that the last full one took.
     */
    boolean collectYoung() {
        long start = System.nanoTime();
        WeakReference<Object> witness = new WeakReference<>(new Object());
        while (!witness.refersTo(null) && System.nanoTime() - start < fullNanos / 2) {
            filler = new byte[FILLER_BYTES];
        }
        filler = null;
        spent(start);
        return witness.refersTo(null);
    }

    /** Returns after a full collection that began after this call. Threads that ask together share one. */
    void collectAll() {
        long seen = started;
        lock.lock();
        try {
            if (started == seen) {
                started = seen + 1;
                Counts.add(Count.COLLECTIONS);
                long start = System.nanoTime();
                WeakReference<Object> witness = new WeakReference<>(tenured);
                tenured = new Object();
                System.gc();
                for (int request = 1; request < MOST_REQUESTS && !witness.refersTo(null); request++) {
                    LockSupport.parkNanos(REQUEST_PAUSE_NANOS);
                    insist();
                }
                fullNanos = spent(start);
                LOG.debug("Asked for a full garbage collection, which took {} ms", fullNanos / 1_000_000);
            }
        } finally {
            lock.unlock();
        }
    }

    private long spent(long start) {
        long end = System.nanoTime();
        nextEarly = end + PAUSE_FACTOR * (end - start);
        return end - start;
    }

    private static void insist() {
        try {
            DiagnosticCommand.collect();
        } catch (NoClassDefFoundError withoutManagement) {
            System.gc();
        }
    }

    /** What {@code jcmd GC.run} does, which {@code -XX:+DisableExplicitGC} does not switch off. */
    private static final class DiagnosticCommand {
        static void collect() {
            try {
                ManagementFactory.getPlatformMBeanServer()
                        .invoke(new ObjectName("com.sun.management:type=DiagnosticCommand"), "gcRun", null, null);
            } catch (JMException notHotSpot) {
                System.gc();
            }
        }
    }
}
