package io.warpbay.engine;

import io.warpbay.array.Scope;
import io.warpbay.engine.graph.Leftovers;
import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Closes the outermost scopes that a program lost without closing them, and says so. It has no thread: it looks when a
 * scope is opened, and when memory runs out.
 */
final class SafetyNet {
    private static final Logger LOG = LoggerFactory.getLogger(SafetyNet.class);

    private final ReferenceQueue<Scope> lost = new ReferenceQueue<>();
    private final Map<Ownership, Watch> watches = new ConcurrentHashMap<>();

    void watch(Scope scope, Ownership ownership, String bundle) {
        watches.put(ownership, new Watch(scope, lost, ownership, bundle));
    }

    void forget(Ownership ownership) {
        watches.remove(ownership);
    }

    /** Returns whether that closed any array. */
    boolean sweep() {
        boolean freed = false;
        for (Watch watch = (Watch) lost.poll(); watch != null; watch = (Watch) lost.poll()) {
            if (watches.remove(watch.ownership) != null) {
                Leftovers leftovers = new Leftovers();
                watch.ownership.close(leftovers);
                freed |= leftovers.count() > 0;
                LOG.warn(
                        "A scope of {} was never closed; the garbage collector found it with {} arrays. Open scopes in try-with-resources. {}",
                        watch.bundle,
                        leftovers.count(),
                        leftovers.origins());
            }
        }
        return freed;
    }

    private static final class Watch extends PhantomReference<Scope> {
        final Ownership ownership;
        final String bundle;

        Watch(Scope scope, ReferenceQueue<Scope> queue, Ownership ownership, String bundle) {
            super(scope, queue);
            this.ownership = ownership;
            this.bundle = bundle;
        }
    }
}
