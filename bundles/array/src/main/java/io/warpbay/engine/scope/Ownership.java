package io.warpbay.engine.scope;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.warpbay.array.StreamPolicy;
import io.warpbay.engine.account.Account;
import io.warpbay.engine.account.UnclosedArrays;
import io.warpbay.engine.graph.Graph;
import io.warpbay.engine.storage.Owner;
import io.warpbay.internal.device.ComputeDevice;
import io.warpbay.internal.device.WorkQueue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a scope owns. Nothing here leads back to the scope, so that one that the program has lost can still be closed.
 */
public final class Ownership {
    final Graph graph;
    final Owner owner;
    private final boolean ownsQueue;
    private final Children siblings;
    final Children children;

    private Ownership(Graph graph, Owner owner, boolean ownsQueue, Children siblings) {
        this.graph = graph;
        this.owner = owner;
        this.ownsQueue = ownsQueue;
        this.siblings = siblings;
        this.children = new Children(siblings.opener);
    }

    /** Refuses further scopes within this one, and returns it and all that are nested in it, the outer ones first. */
    List<Ownership> seal() {
        List<Ownership> tree = new ArrayList<>(List.of(this));
        for (int i = 0; i < tree.size(); i++) {
            tree.addAll(tree.get(i).children.seal());
        }
        return tree;
    }

    /**
     * Closes this and all that is nested in it, and notes the arrays that were open if that is asked for. Returns false
     * if it was closed already.
     */
    public boolean close(@Nullable UnclosedArrays unclosed) {
        List<Ownership> tree = seal();
        if (tree.size() == 1) {
            graph.close(List.of(owner), unclosed);
        } else {
            tree.stream()
                    .collect(groupingBy(each -> each.graph, mapping(each -> each.owner, toList())))
                    .forEach((ofDevice, owners) -> ofDevice.close(owners, unclosed));
        }
        boolean wasOpen = false;
        for (int i = tree.size() - 1; i >= 0; i--) {
            Ownership each = tree.get(i);
            wasOpen = each.siblings.remove(each);
            if (wasOpen && each.ownsQueue) {
                each.owner.ownQueue().release();
            }
        }
        return wasOpen;
    }

    /** The open scopes that a scope or a bundle has opened. Its monitor guards them; a queue is opened under it. */
    public static final class Children {
        private final Set<Ownership> open = new HashSet<>();
        private boolean sealed;

        /** The program or the bundle, for messages. */
        public final String opener;

        public Children(String opener) {
            this.opener = opener;
        }

        public synchronized Ownership open(
                Graph graph, ComputeDevice device, Account account, WorkQueue shared, StreamPolicy stream) {
            device.checkUsable();
            if (sealed) {
                throw new IllegalStateException(
                        "No scope can be opened here any more: the enclosing scope is closed, or Warpbay has stopped.");
            }
            boolean own = requireNonNull(stream) == StreamPolicy.OWN;
            Ownership child =
                    new Ownership(graph, graph.newOwner(own ? device.openQueue() : shared, account), own, this);
            open.add(child);
            return child;
        }

        /** Refuses further children, and returns those that there are. */
        public synchronized List<Ownership> seal() {
            sealed = true;
            return List.copyOf(open);
        }

        private synchronized boolean remove(Ownership child) {
            return open.remove(child);
        }
    }
}
