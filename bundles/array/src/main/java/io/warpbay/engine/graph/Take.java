package io.warpbay.engine.graph;

import io.warpbay.internal.backend.Capture;
import io.warpbay.internal.backend.WorkQueue;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run of a recording's work, during which all that its thread enqueues goes to one queue. */
final class Take {
    final Owner owner;
    final WorkQueue queue;
    /** The arrays that the work has made, and those from before that it has used. */
    final Set<Handle> made = new LinkedHashSet<>();

    final Set<Handle> used = new LinkedHashSet<>();
    private final @Nullable Take first;

    /** Starts a run, which must use only the arrays that {@code first} did if there is one. */
    Take(Owner owner, WorkQueue queue, @Nullable Take first) {
        this.owner = owner;
        this.queue = queue;
        this.first = first;
    }

    void checkDevice(Account account) {
        if (account.device != owner.account.device) {
            throw Capture.refusal(
                    "Work on " + account.device.id() + ", in a scope on " + owner.account.device.id() + ",");
        }
    }

    void uses(Handle handle) {
        checkDevice(handle.owner.account);
        if (!made.contains(handle)) {
            if (first != null && !first.used.contains(handle)) {
                throw new IllegalStateException(
                        "The recorded work used other arrays in its second run than in its first. It must make the same calls each time.");
            }
            used.add(handle);
        }
    }
}
