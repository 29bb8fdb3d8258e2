package io.warpbay.engine.graph;

import io.warpbay.array.DType;
import io.warpbay.engine.storage.Storage;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.kernel.Schedule;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Decides which of the values that one run of a schedule stores on the way go to their open arrays. Most such arrays
 * are temporaries that nobody will use again, and keeping them all would hold many times what the work needs. So large
 * ones are freed, unless the program has come back for them before.
 */
final class Intermediates {
    /** Keeping so much is cheaper than finding out that it is needed. */
    private static final long ALWAYS_KEPT_BYTES = 32 << 20;

    /** The arrays whose freed values this run must compute again. */
    private Set<Storage> missed = Set.of();

    private Set<Integer> freed = Set.of();
    private long keptBytes;

    /**
     * Tells the schedules that freed them which values a graph has missed. What those in turn depend on is not among
     * them. It is called with the graph's lock held.
     */
    void noteMissed(Consumer<UnaryOperator<Node>> walk) {
        missed = new HashSet<>();
        walk.accept(node -> {
            Storage storage = Storage.holding(node);
            if (storage != null && storage.expression != null && storage.onMissed != null) {
                storage.onMissed.run();
                missed.add(storage);
            }
            return storage != null && (storage.isAsComputed() || missed.contains(storage))
                    ? Node.integer(DType.BOOL, 0)
                    : node;
        });
    }

    /** Tells whether to keep a buffer for its array, once its last reader has been enqueued. */
    boolean keeps(Schedules.Entry entry, int buffer, Storage array) {
        Schedule.Buffer own = entry.schedule().buffers().get(buffer);
        if (missed.contains(array) || entry.neededLater().contains(buffer)) {
            return true;
        }
        long bytes = own.size() * own.type().bytes();
        if (keptBytes + bytes > ALWAYS_KEPT_BYTES) {
            freed = freed.isEmpty() ? new HashSet<>() : freed;
            freed.add(buffer);
            return false;
        }
        keptBytes += bytes;
        return true;
    }

    /** Lets the array of a buffer that was not kept tell of a later use. It is called with the graph's lock held. */
    void watchIfFreed(Schedules.Entry entry, int buffer, Storage array) {
        if (freed.contains(buffer) && array.onMissed == null) {
            Set<Integer> neededLater = entry.neededLater();
            array.onMissed = () -> neededLater.add(buffer);
        }
    }
}
