package io.warpbay.engine.graph;

import java.util.Arrays;
import java.util.List;

/**
 * The right to read some blocks and write others while the graph's lock is not held. All are taken at once or not at
 * all, so no two threads can wait for each other.
 */
final class Access implements AutoCloseable {
    private static final Block[] NONE = {};

    private final Ledger ledger;

    // Plain arrays, since each launch of a kernel takes an access.
    private Block[] read = NONE;
    private Block[] written = NONE;
    private int reads;
    private int writes;

    Access(Ledger ledger) {
        this.ledger = ledger;
    }

    Access reading(Block block) {
        if (reads == read.length) {
            read = Arrays.copyOf(read, 2 * reads + 4);
        }
        read[reads++] = block;
        return this;
    }

    Access reading(Expression expression) {
        Block[] more = new Block[reads + expression.sources.length];
        for (int i = 0; i < more.length; i++) {
            more[i] = i < reads ? read[i] : expression.sources[i - reads].block;
        }
        read = more;
        reads = more.length;
        return this;
    }

    Access writing(Block block) {
        for (int i = 0; i < writes; i++) {
            if (written[i] == block) {
                return this;
            }
        }
        if (writes == written.length) {
            written = Arrays.copyOf(written, 2 * writes + 2);
        }
        written[writes++] = block;
        return this;
    }

    /** Takes the access, or else waits for a change and returns false: the blocks to ask for may be others by then. */
    boolean acquireOrWait() {
        if (!isFree()) {
            await();
            return false;
        }
        for (int i = 0; i < reads; i++) {
            read[i].readers++;
            read[i].references++;
        }
        for (int i = 0; i < writes; i++) {
            written[i].writing = true;
            written[i].references++;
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
        for (int i = 0; i < reads; i++) {
            read[i].readers--;
            ledger.release(read[i]);
        }
        for (int i = 0; i < writes; i++) {
            written[i].writing = false;
            ledger.release(written[i]);
        }
        ledger.signal();
    }

    private void await() {
        List<Block> wanted = Arrays.asList(written).subList(0, writes);
        wanted.forEach(block -> block.waitingWriters++);
        boolean woken = false;
        try {
            ledger.await();
            woken = true;
        } finally {
            wanted.forEach(block -> block.waitingWriters--);
            // Readers that gave way must look again, also if this writer never comes back.
            if (writes > 0 && (!woken || isFree())) {
                ledger.signal();
            }
        }
    }

    private boolean isFree() {
        for (int i = 0; i < reads; i++) {
            // Mere readers give way, or a steady stream of them would keep a writer out for ever.
            if (read[i].writing || (writes == 0 && read[i].waitingWriters > 0)) {
                return false;
            }
        }
        for (int i = 0; i < writes; i++) {
            if (written[i].writing || written[i].readers > 0) {
                return false;
            }
        }
        return true;
    }
}
