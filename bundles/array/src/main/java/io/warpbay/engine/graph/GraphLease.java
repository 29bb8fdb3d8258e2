package io.warpbay.engine.graph;

import io.warpbay.internal.backend.Lease;
import io.warpbay.internal.backend.View;
import io.warpbay.internal.backend.WorkQueue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A lease on arrays of one graph. It is made with the graph's lock held. */
final class GraphLease implements Lease {
    private final Ledger ledger;
    private final WorkQueue queue;
    private final List<Storage> storages;
    private final List<View> read;
    private final List<View> written;
    private @Nullable Access access;

    GraphLease(
            Ledger ledger,
            Fuser fuser,
            Writer writer,
            Owner payer,
            List<Handle> read,
            List<Handle> written,
            @Nullable Expression fused) {
        this.ledger = ledger;
        this.queue = payer.queue();
        int count = read.size() + written.size();
        storages = new ArrayList<>(count);
        try {
            for (int i = 0; i < count; i++) {
                Handle handle = i < read.size() ? read.get(i) : written.get(i - read.size());
                Storage storage = handle.open();
                storage.references++;
                storages.add(storage);
                fuser.compute(storage, payer);
            }
            payer.account.noteCaller();
            Access held = acquire(fused, read.size());
            access = held;
            for (int i = 0; i < written.size(); i++) {
                writer.prepareUpdate(storages.get(read.size() + i), written.get(i), payer, held);
            }
        } catch (RuntimeException | Error e) {
            end();
            throw e;
        }
        this.read = viewsOf(read, 0);
        this.written = viewsOf(written, read.size());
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

    private List<View> viewsOf(List<Handle> handles, int first) {
        List<View> views = new ArrayList<>(handles.size());
        for (int i = 0; i < handles.size(); i++) {
            views.add(new View(storages.get(first + i).block().memory, handles.get(i).type, handles.get(i).layout));
        }
        return views;
    }

    private Access acquire(@Nullable Expression fused, int readCount) {
        while (true) {
            Access wanted = fused == null ? new Access(ledger) : new Access(ledger).reading(fused);
            for (int i = 0; i < storages.size(); i++) {
                Block block = storages.get(i).block();
                wanted = i < readCount ? wanted.reading(block) : wanted.writing(block);
            }
            if (wanted.acquireOrWait()) {
                return wanted;
            }
        }
    }

    void end() {
        if (access != null) {
            access.close();
            access = null;
        }
        for (int i = 0; i < storages.size(); i++) {
            ledger.release(storages.get(i));
        }
        storages.clear();
    }
}
