package io.warpbay.engine;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.StreamPolicy;
import io.warpbay.engine.graph.Graph;
import io.warpbay.engine.graph.Owner;
import io.warpbay.internal.backend.ComputeDevice;
import io.warpbay.internal.backend.WorkQueue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a scope owns. Nothing here leads back to the scope, so that one that the program has lost can still be closed.
 */
final class Ownership {
    final Graph graph;
    final Owner owner;
    private final boolean ownsQueue;
    private final Children siblings;
    final Children children = new Children();

    private Ownership(Graph graph, WorkQueue queue, boolean ownsQueue, Children siblings) {
        this.graph = graph;
        this.owner = new Owner(queue);
        this.ownsQueue = ownsQueue;
        this.siblings = siblings;
    }

    /** Closes this and all that is nested in it, and returns the number of arrays that were open. */
    int close() {
        List<Ownership> tree = new ArrayList<>(List.of(this));
        for (int i = 0; i < tree.size(); i++) {
            tree.addAll(tree.get(i).children.seal());
        }
        int arrays = 0;
        for (int i = tree.size() - 1; i >= 0; i--) {
            Ownership each = tree.get(i);
            arrays += each.graph.close(each.owner);
            if (each.siblings.remove(each) && each.ownsQueue) {
                each.owner.queue().release();
            }
        }
        return arrays;
    }

    /** The open scopes that a scope or a bundle has opened. */
    static final class Children {
        private final Set<Ownership> open = new HashSet<>();
        private boolean sealed;

        synchronized Ownership open(Graph graph, ComputeDevice device, WorkQueue shared, StreamPolicy stream) {
            if (sealed) {
                throw new IllegalStateException(
                        "No scope can be opened here any more: the enclosing scope is closed, or Warpbay has stopped.");
            }
            boolean own = requireNonNull(stream) == StreamPolicy.OWN;
            Ownership child = new Ownership(graph, own ? device.openQueue() : shared, own, this);
            open.add(child);
            return child;
        }

        /** Refuses further children, and returns those that there are. */
        synchronized List<Ownership> seal() {
            sealed = true;
            return List.copyOf(open);
        }

        private synchronized boolean remove(Ownership child) {
            return open.remove(child);
        }
    }
}
