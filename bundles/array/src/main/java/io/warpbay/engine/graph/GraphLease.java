package io.warpbay.engine.graph;

import io.warpbay.internal.backend.Lease;
import io.warpbay.internal.backend.View;
import io.warpbay.internal.backend.WorkQueue;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A lease on arrays of one graph. It is made with the graph's lock held. */
final class GraphLease implements Lease {
    private final Ledger ledger;
    private final WorkQueue queue;
    private final Storage[] storages;
    private final List<View> read;
    private final List<View> written;
    private int held;
    private @Nullable Access access;

    /** Leases the first {@code reads} handles for reading, and the others for writing. */
    GraphLease(
            Ledger ledger,
            Fuser fuser,
            Writer writer,
            Owner payer,
            Handle[] handles,
            int reads,
            @Nullable Expression fused) {
        this.ledger = ledger;
        this.queue = payer.queue();
        storages = new Storage[handles.length];
        try {
            for (Handle handle : handles) {
                Storage storage = handle.open();
                storage.references++;
                storages[held++] = storage;
                fuser.compute(storage, payer);
            }
            payer.account.noteCaller();
            Access taken = acquire(fused, reads);
            access = taken;
            for (int i = reads; i < handles.length; i++) {
                writer.prepareUpdate(storages[i], handles[i], payer, taken);
            }
        } catch (RuntimeException | Error e) {
            end();
            throw e;
        }
        this.read = viewsOf(handles, 0, reads);
        this.written = viewsOf(handles, reads, handles.length);
    }

    @Override
    public WorkQueue queue() {
        return queue;
    }

    @Override
    public List<View> read() {
        return read;
    }

    @Override
    public List<View> written() {
        return written;
    }

    @Override
    public void close() {
        ledger.runLocked(this::end);
    }

    void end() {
        if (access != null) {
            access.close();
            access = null;
        }
        while (held > 0) {
            ledger.release(storages[--held]);
        }
    }

    private List<View> viewsOf(Handle[] handles, int from, int to) {
        return switch (to - from) {
            case 0 -> List.of();
            case 1 -> List.of(view(handles, from));
            case 2 -> List.of(view(handles, from), view(handles, from + 1));
            default -> {
                View[] views = new View[to - from];
                Arrays.setAll(views, i -> view(handles, from + i));
                yield Arrays.asList(views);
            }
        };
    }

    private View view(Handle[] handles, int index) {
        return new View(storages[index].block().memory, handles[index].type, handles[index].layout);
    }

    private Access acquire(@Nullable Expression fused, int reads) {
        while (true) {
            Access wanted = fused == null ? new Access(ledger) : new Access(ledger).reading(fused);
            for (int i = 0; i < storages.length; i++) {
                Block block = storages[i].block();
                wanted = i < reads ? wanted.reading(block) : wanted.writing(block);
            }
            if (wanted.acquireOrWait()) {
                return wanted;
            }
        }
    }
}
