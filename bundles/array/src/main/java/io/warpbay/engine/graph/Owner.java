package io.warpbay.engine.graph;

import io.warpbay.internal.backend.WorkQueue;
import org.jspecify.annotations.Nullable;

/** The handles that are closed together, and the queue that works for them. The graph's lock guards the list. */
public final class Owner {
    final WorkQueue queue;
    final Account account;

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

    /** Returns the queue that works for this owner. */
    public WorkQueue queue() {
        return queue;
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
