package io.warpbay.internal.remote;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/** The memory that both ends share: one pipe for all requests, and one for the reply to each call under way. */
public final class Channel {
    /** The most calls that wait for their replies at once. */
    static final int SLOTS = 128;

    /** A call waits behind all that is in the ring, so that holds only a millisecond's launches. */
    private static final int REQUEST_BYTES = Pipe.HEADER_BYTES + (64 << 10);

    private static final int REPLY_BYTES = Pipe.HEADER_BYTES + (8 << 10);

    /** The size of the memory. */
    public static final int BYTES = REQUEST_BYTES + SLOTS * REPLY_BYTES;

    /** With few cores, spinning would keep the other end from running. */
    private static final long SPIN_NANOS = Runtime.getRuntime().availableProcessors() > 2 ? 50_000 : 0;

    /** Up to this a thread stays awake, since waking takes about a tenth of it. */
    static final long AWAKE_NANOS = 1_000_000;

    final Pipe requests;
    final Pipe[] replies = new Pipe[SLOTS];

    /** Takes zeroed memory. */
    public Channel(ByteBuffer memory) {
        requests = new Pipe(memory.slice(0, REQUEST_BYTES));
        Arrays.setAll(replies, slot -> new Pipe(memory.slice(REQUEST_BYTES + slot * REPLY_BYTES, REPLY_BYTES)));
    }

    /** Lets a moment pass that is short beside the wait so far. An interrupt is left to the caller's next wait. */
    @SuppressWarnings("ThreadPriorityCheck") // yielding only lends the core; nothing depends on it
    static void pause(long waitedNanos) {
        if (waitedNanos < SPIN_NANOS) {
            Thread.onSpinWait();
        } else if (waitedNanos < AWAKE_NANOS) {
            Thread.yield();
        } else {
            boolean interrupted = Thread.interrupted();
            LockSupport.parkNanos(Math.min(waitedNanos / 32, AWAKE_NANOS));
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
