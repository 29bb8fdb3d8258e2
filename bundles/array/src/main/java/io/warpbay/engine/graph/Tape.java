package io.warpbay.engine.graph;

import io.warpbay.internal.backend.Capture;
import io.warpbay.internal.backend.Lease;
import io.warpbay.internal.backend.Program;
import io.warpbay.internal.backend.Routine;
import io.warpbay.internal.backend.View;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * What a device has noted of a recording's work, and the arrays that the work is bound to.
 *
 * <p>The work first runs for real, which finds its arrays and lets libraries choose their plans. In the second run the
 * device only notes it. There an array may move to new memory as it always may, and is copied home at the end; from
 * then on its memory is pinned.
 */
public final class Tape {
    private final Graph graph;
    private final Ledger ledger;
    private final Owner owner;
    private final Capture capture;
    private final List<Handle> read = new ArrayList<>();
    private final List<Handle> written = new ArrayList<>();
    private final List<Block> pinned = new ArrayList<>();
    private final Lock lock = new ReentrantLock();
    private @Nullable List<Routine> watched;
    private long charged;
    private boolean closed;

    private Tape(Graph graph, Owner owner, Capture capture) {
        this.graph = graph;
        this.ledger = graph.ledger;
        this.owner = owner;
        this.capture = capture;
    }

    /** Does the work once, and returns its tape unless the device has none. */
    public static @Nullable Tape record(Graph graph, Owner owner, Runnable work) {
        Handle flag = owner.faults.watch(graph, null, handle -> handle);
        Take first = new Take(owner, owner.ownQueue(), null);
        run(graph, first, work);
        first.used.forEach(graph::evaluate);
        Optional<Capture> capture = owner.ownQueue().beginCapture();
        if (capture.isEmpty()) {
            return null;
        }
        Tape tape = new Tape(graph, owner, capture.get());
        try {
            tape.note(first, work);
            tape.watched = first.used.contains(flag) ? owner.faults.routines() : null;
            return tape;
        } catch (RuntimeException | Error e) {
            tape.close();
            throw e;
        }
    }

    /** Enqueues the work, or returns false if it must be recorded anew. */
    public boolean replay() {
        return watched == null ? launch() : owner.faults.watchAll(watched, this::launch);
    }

    /** Frees it, unless it is closed. */
    public void close() {
        lock.lock();
        try {
            if (!closed) {
                closed = true;
                ledger.runLocked(() -> {
                    pinned.forEach(block -> block.pins--);
                    owner.tapes.remove(this);
                });
                owner.account.refund(charged);
                capture.close();
            }
        } finally {
            lock.unlock();
        }
    }

    private boolean launch() {
        try (Lease lease = graph.lease(owner, read, written)) {
            lock.lock();
            try {
                return !closed && capture.replay();
            } finally {
                lock.unlock();
            }
        }
    }

    private static void run(Graph graph, Take take, Runnable work) {
        try {
            take.owner.account.takes.run(take, work);
        } finally {
            take.made.forEach(graph::close);
        }
    }

    private void note(Take first, Runnable work) {
        Map<Storage, Block> homes = new LinkedHashMap<>();
        try {
            ledger.runLocked(() -> first.used.forEach(handle -> homes.computeIfAbsent(handle.open(), storage -> {
                storage.references++;
                storage.block().references++;
                return storage.block();
            })));
            run(graph, new Take(owner, capture.queue(), first), work);
            homes.forEach(this::copyHome);
            capture.finish();
        } finally {
            ledger.runLocked(() -> homes.forEach((storage, home) -> {
                ledger.fill(storage, home);
                home.pins++;
                pinned.add(home);
                ledger.release(storage);
            }));
        }
        owner.account.charge(capture.bytes());
        charged = capture.bytes();
        ledger.runLocked(() -> {
            owner.checkOpen();
            first.used.forEach(handle -> (capture.writes(handle.open().block().memory) ? written : read).add(handle));
            owner.tapes.add(this);
        });
    }

    private void copyHome(Storage storage, Block home) {
        Block now = ledger.locked(storage::block);
        if (now != home) {
            capture.queue()
                    .map(
                            Program.reading(new View(now.memory, storage.type, storage.layout)),
                            new View(home.memory, storage.type, storage.layout));
        }
    }
}
