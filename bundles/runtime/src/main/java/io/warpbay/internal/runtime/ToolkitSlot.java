package io.warpbay.internal.runtime;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The service that holds the toolkit in use. It stays registered across swaps, so nothing that depends on it restarts.
 */
public final class ToolkitSlot {
    private static final Logger LOG = LoggerFactory.getLogger(ToolkitSlot.class);

    private final List<ToolkitUser> users = new CopyOnWriteArrayList<>();
    private final Map<String, String> failures = new ConcurrentSkipListMap<>();
    private volatile Tenure tenure;

    /** Starts with a toolkit. */
    public ToolkitSlot(ActiveToolkit first) {
        tenure = new Tenure(first);
    }

    /** Returns the toolkit in use, to look at. */
    public ActiveToolkit current() {
        return tenure.toolkit;
    }

    /**
     * Calls into the toolkit in use. A swap never holds the call up, and waits for it before it lets that toolkit go.
     */
    public <T> T call(Function<ActiveToolkit, T> work) {
        while (true) {
            Tenure entered = tenure;
            entered.calls.incrementAndGet();
            try {
                if (entered == tenure) {
                    return work.apply(entered.toolkit);
                }
            } finally {
                entered.calls.decrementAndGet();
            }
        }
    }

    /**
     * Makes a user follow the toolkit from now on, and returns what ends that. Users are prepared in the order in which
     * they joined.
     */
    public Runnable join(ToolkitUser user) {
        users.add(user);
        user.follow();
        return () -> users.remove(user);
    }

    /**
     * Has all users prepare, switches them at one moment, and drains the calls in flight. If one cannot prepare,
     * nothing changes.
     */
    public void swapTo(ActiveToolkit next) {
        try {
            users.forEach(user -> user.prepare(next));
            Tenure old = tenure;
            tenure = new Tenure(next);
            old.toolkit.arrivals().abandon();
            while (old.calls.get() > 0) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
            }
        } finally {
            for (ToolkitUser user : users) {
                try {
                    user.follow();
                } catch (RuntimeException e) {
                    LOG.warn("A bundle could not follow the toolkit", e);
                }
            }
        }
    }

    /** Notes for the report that a GPU has failed for good. */
    public void noteFailure(String device, String reason) {
        failures.put(device, reason);
    }

    /** Returns the reason for each GPU that has failed. */
    public List<String> failures() {
        return List.copyOf(failures.values());
    }

    private static final class Tenure {
        final ActiveToolkit toolkit;
        final AtomicInteger calls = new AtomicInteger();

        Tenure(ActiveToolkit toolkit) {
            this.toolkit = toolkit;
        }
    }
}
