package io.warpbay.engine.graph;

import io.warpbay.internal.backend.WorkQueue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The handles that are closed together, and the queue that works for them. The graph's lock guards the list. */
public final class Owner {
    final Account account;
    final Faults faults = new Faults(this);
    final List<Tape> tapes = new ArrayList<>(0);
    private final WorkQueue queue;

    @Nullable
    Handle handles;

    boolean closed;

    /** Creates an owner without handles. */
    public Owner(WorkQueue queue, Account account) {
        this.queue = queue;
        this.account = account;
    }

    /** Returns the account that this owner's work is charged to. */
    public Account account() {
        return account;
    }

    /** Returns the queue that works for this owner, which is a recording's while this thread runs the work of one. */
    public WorkQueue queue() {
        Take take = take();
        return take == null ? queue : take.queue;
    }

    /** Returns where its work notes faults; likewise. */
    public Faults faults() {
        Take take = take();
        return take == null ? faults : take.owner.faults;
    }

    /** Returns the queue that it was made with. */
    public WorkQueue ownQueue() {
        return queue;
    }

    /** Throws if its work has met a fault that has not been reported. */
    public void checkFaults(Graph graph) {
        faults.check(graph);
    }

    @Nullable
    Take take() {
        Take take = account.takes.current();
        if (take != null) {
            take.checkDevice(account);
        }
        return take;
    }

    void checkOpen() {
        account.noteCaller();
        if (closed) {
            throw new IllegalStateException("The scope has been closed. Open a new one.");
        }
    }

    void add(Handle handle) {
        handle.owner = this;
        handle.previous = null;
        handle.next = handles;
        if (handles != null) {
            handles.previous = handle;
        }
        handles = handle;
    }

    void remove(Handle handle) {
        if (handle.previous != null) {
            handle.previous.next = handle.next;
        } else {
            handles = handle.next;
        }
        if (handle.next != null) {
            handle.next.previous = handle.previous;
        }
        handle.next = null;
        handle.previous = null;
    }
}
