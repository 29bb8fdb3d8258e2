package io.warpbay.cuda.memory;

import io.warpbay.WarpbayException;
import java.util.List;

/** Hands out addresses in a worker that are the same in each of its successors. Its monitor guards it. */
public final class AddressSpace {
    /** What each GPU has of each kind. */
    static final long BYTES = 1L << 40;

    // Far from where Linux and the JVM put anything.
    private static final long FOR_DEVICES = 64 * BYTES;
    private static final long FOR_HOSTS = 40 * BYTES;

    final long start;
    private final long granularity;
    private final FreeRanges free = new FreeRanges();

    private AddressSpace(long start, long granularity) {
        this.start = start;
        this.granularity = granularity;
        free.add(start, BYTES, List.of());
    }

    static AddressSpace forDeviceMemory(int ordinal, long granularity) {
        return new AddressSpace(FOR_DEVICES + ordinal * BYTES, granularity);
    }

    public static AddressSpace forHostMemory(int ordinal) {
        return new AddressSpace(FOR_HOSTS + ordinal * BYTES, 64 << 10);
    }

    /** Throws unless a worker has given the address that it was asked for. */
    public static void checkGiven(long wanted, long given) {
        if (given != wanted) {
            throw new WarpbayException("The worker process cannot have the addresses from 0x" + Long.toHexString(wanted)
                    + " on. Lift any limit on virtual memory (ulimit -v), or remove the setting warpbay.isolation.");
        }
    }

    public long roundUp(long bytes) {
        return (bytes + granularity - 1) / granularity * granularity;
    }

    /** Takes addresses that no others follow at once, so that two mappings never pass for one. */
    public synchronized long take(long bytes) {
        return free.take(roundUp(bytes) + granularity, any -> true)
                .orElseThrow(() ->
                        new WarpbayException("The worker process has run out of addresses; close arrays earlier."));
    }

    public synchronized void giveBack(long address, long bytes) {
        free.add(address, roundUp(bytes) + granularity, List.of());
    }
}
