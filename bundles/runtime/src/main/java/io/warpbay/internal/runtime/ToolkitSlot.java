package io.warpbay.internal.runtime;

import io.warpbay.WarpbayException;
import io.warpbay.internal.worker.Supervisor;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The service that holds the toolkit in use. It stays registered across swaps, so nothing that depends on it restarts.
 */
public final class ToolkitSlot {
    private static final Logger LOG = LoggerFactory.getLogger(ToolkitSlot.class);

    private static final Duration DRAIN = Duration.ofSeconds(10);

    private final List<ToolkitUser> users = new CopyOnWriteArrayList<>();
    private final Map<String, String> failures = new ConcurrentSkipListMap<>();
    private final Optional<Supervisor> supervisor;
    private volatile Tenure tenure;
    private volatile @Nullable Tenure undrained;

    /** Starts with a toolkit, which is in a supervisor's worker if there is one. */
    public ToolkitSlot(ActiveToolkit first, Optional<Supervisor> supervisor) {
        tenure = new Tenure(first);
        this.supervisor = supervisor;
        supervisor.ifPresent(
                workers -> workers.preloadWith(() -> current().toolkit().preloading()));
    }

    /** Returns what keeps the worker running, if one has the toolkit. */
    public Optional<Supervisor> supervisor() {
        return supervisor;
    }

    /** Returns the toolkit in use, to look at. */
    public ActiveToolkit current() {
        return tenure.toolkit;
    }

    /**
     * Calls into the toolkit in use. A swap waits for the call before it lets that toolkit go, and holds it up only if
     * it needs a new worker.
     */
    public <T> T call(Function<ActiveToolkit, T> work) {
        return supervisor.isEmpty() ? enter(work) : supervisor.get().uninterrupted(() -> enter(work));
    }

    private <T> T enter(Function<ActiveToolkit, T> work) {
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
     * nothing changes. The drain is bounded: a call that outlasts it goes on in the old toolkit, which stays loaded,
     * and holds up the next swap.
     */
    public void swapTo(ActiveToolkit next) {
        Tenure earlier = undrained;
        if (earlier != null && !earlier.drain()) {
            throw new WarpbayException("A call is still running in " + earlier.toolkit.toolkit()
                    + ", which the last swap left. Swap again once it has ended.");
        }
        undrained = null;
        try {
            if (supervisor.isPresent() && !next.toolkit().fitsProcess()) {
                supervisor.get().replace(() -> switchTo(next));
            } else {
                switchTo(next);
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

    /** Shows that the toolkit in use works in a new worker, or throws the reason. */
    public void check() {
        users.forEach(user -> user.prepare(current()));
    }

    private void switchTo(ActiveToolkit next) {
        users.forEach(user -> user.prepare(next));
        Tenure old = tenure;
        tenure = new Tenure(next);
        old.toolkit.downloads().abandon();
        if (!old.drain()) {
            LOG.warn("The swap is made, but a call is still running in {}", old.toolkit.toolkit());
            undrained = old;
        }
    }

    /** Notes for the report that a GPU has failed for good. */
    public void noteFailure(String device, String reason) {
        failures.put(device, reason);
    }

    /** Tells the users of the failures that have been noted. The caller holds no lock. */
    public void announceFailures() {
        users.forEach(ToolkitUser::gpuFailed);
    }

    /** Returns the reason for each GPU that has failed, by its id. */
    public Map<String, String> failures() {
        return new TreeMap<>(failures);
    }

    private static final class Tenure {
        final ActiveToolkit toolkit;
        final AtomicInteger calls = new AtomicInteger();

        Tenure(ActiveToolkit toolkit) {
            this.toolkit = toolkit;
        }

        /** Waits a while for the calls to end, and tells whether they have. */
        boolean drain() {
            long deadline = System.nanoTime() + DRAIN.toNanos();
            while (calls.get() > 0 && System.nanoTime() - deadline < 0) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
            }
            return calls.get() == 0;
        }
    }
}
