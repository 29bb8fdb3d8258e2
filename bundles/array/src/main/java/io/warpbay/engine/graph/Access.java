package io.warpbay.engine.graph;

import java.util.ArrayList;
import java.util.List;

/**
 * The right to read some blocks and write others while the graph's lock is not held. All are taken at once or not at
 * all, so no two threads can wait for each other.
 */
final class Access implements AutoCloseable {
    private final Ledger ledger;
    private final List<Block> read = new ArrayList<>(4);
    private List<Block> written = List.of();

    Access(Ledger ledger) {
        this.ledger = ledger;
    }

    Access reading(Block block) {
        read.add(block);
        return this;
    }

    Access reading(Expression expression) {
        for (Source source : expression.sources) {
            read.add(source.block);
        }
        return this;
    }

    Access writing(Block block) {
        if (written.isEmpty()) {
            written = new ArrayList<>(2);
        }
        if (!written.contains(block)) {
            written.add(block);
        }
        return this;
    }

    /** Takes the access, or else waits for a change and returns false: the blocks to ask for may be others by then. */
    boolean acquireOrWait() {
        if (!isFree()) {
            written.forEach(block -> block.waitingWriters++);
            boolean woken = false;
            try {
                ledger.await();
                woken = true;
            } finally {
                written.forEach(block -> block.waitingWriters--);
                // Readers that gave way must look again, also if this writer never comes back.
                if (!written.isEmpty() && (!woken || isFree())) {
                    ledger.signal();
                }
            }
            return false;
        }
        for (Block block : read) {
            block.readers++;
            block.references++;
        }
        for (Block block : written) {
            block.writing = true;
            block.references++;
        }
        return true;
    }

    /** Extends an access that is held to a block that nobody else knows yet. */
    void writingNew(Block block) {
        writing(block);
        block.writing = true;
        block.references++;
    }

    @Override
    public void close() {
        for (Block block : read) {
            block.readers--;
            ledger.release(block);
        }
        for (Block block : written) {
            block.writing = false;
            ledger.release(block);
        }
        ledger.signal();
    }

    private boolean isFree() {
        for (Block block : read) {
            // Mere readers give way, or a steady stream of them would keep a writer out for ever.
            if (block.writing || (written.isEmpty() && block.waitingWriters > 0)) {
                return false;
            }
        }
        for (Block block : written) {
            if (block.writing || block.readers > 0) {
                return false;
            }
        }
        return true;
    }
}
