package io.warpbay.engine.account;

import io.warpbay.internal.memory.Memory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Guesses from an account's growth whether much of it is garbage. A program that really holds what it allocates is so
 * suspected only once for each doubling. A race here only blurs the guess.
 */
public final class GrowthEstimate {
    public static final long MUCH = 256 << 20;

    /** A few large arrays are more likely to be a program's data than a loop's leftovers. */
    private static final int MANY_BLOCKS = 16;

    private final AtomicInteger blocks = new AtomicInteger();
    private final AtomicLong awaitingCollection = new AtomicLong();
    private volatile long bytesAtCollection;
    private volatile int blocksAtCollection;

    public void allocated() {
        blocks.incrementAndGet();
    }

    public void freed(Memory memory, long bytes) {
        blocks.decrementAndGet();
        if (memory.needsCollection()) {
            awaitingCollection.addAndGet(bytes);
        }
    }

    /** Tells whether it has doubled, or gone half the way to the device's size, since the last collection. */
    public boolean suggestsLostArrays(long used, long deviceBytes) {
        long before = bytesAtCollection;
        int moreBlocks = blocks.get() - blocksAtCollection;
        return (used - before > Math.max(MUCH, before) && moreBlocks >= MANY_BLOCKS)
                || (used - before > (deviceBytes - before) / 2 && moreBlocks > 2);
    }

    /** Tells whether much has come since the last collection, and a failure is about to force the next one anyway. */
    public boolean isAboutToFill(long used, long deviceBytes) {
        return used > deviceBytes / 10 * 9
                && used - bytesAtCollection > deviceBytes / 4
                && blocks.get() - blocksAtCollection >= MANY_BLOCKS;
    }

    /** Returns the size of the closed memory outside the heap that only a collection frees. */
    public long closedHostBytes() {
        return awaitingCollection.get();
    }

    /** Returns by how much it has grown since the last full collection. */
    public long since(long used) {
        return used - bytesAtCollection;
    }

    public void collected(long used) {
        bytesAtCollection = used;
        blocksAtCollection = blocks.get();
        awaitingCollection.set(0);
    }
}
