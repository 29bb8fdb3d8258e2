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
    private final List<Storage> storages = new ArrayList<>();
    private final List<View> views = new ArrayList<>();
    private final int readCount;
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
        this.queue = payer.queue;
        this.readCount = read.size();
        List<Handle> all = new ArrayList<>(read);
        all.addAll(written);
        try {
            for (Handle handle : all) {
                Storage storage = handle.open();
                storage.references++;
                storages.add(storage);
                fuser.compute(storage, payer);
            }
            payer.account.noteCaller();
            Access held = acquire(fused);
            access = held;
            for (int i = readCount; i < all.size(); i++) {
                writer.prepareUpdate(storages.get(i), all.get(i), payer, held);
            }
        } catch (RuntimeException | Error e) {
            end();
            throw e;
        }
        for (int i = 0; i < all.size(); i++) {
            views.add(new View(storages.get(i).block().memory, all.get(i).type, all.get(i).layout));
        }
    }

    @Override
    public WorkQueue queue() {
        return queue;
    }

    @Override
    public List<View> read() {
        return views.subList(0, readCount);
    }

    @Override
    public List<View> written() {
        return views.subList(readCount, views.size());
    }

    @Override
    public void close() {
        ledger.runLocked(this::end);
    }

    private Access acquire(@Nullable Expression fused) {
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
        storages.forEach(ledger::release);
        storages.clear();
    }
}
