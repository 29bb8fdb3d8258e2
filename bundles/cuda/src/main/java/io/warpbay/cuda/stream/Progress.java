package io.warpbay.cuda.stream;

import io.warpbay.internal.memory.View;
import java.util.ArrayList;
import java.util.List;

/**
 * Tells a stream in a worker that hangs from one that has much to do. It marks the stream often enough that no sound
 * stretch of work between two marks comes near the watchdog's limit, and times the first mark that is not reached.
 */
final class Progress {
    /** A stretch ends when its work has touched so many bytes. */
    private static final long STRETCH = 1 << 30;
    /** What a piece of work counts for at least. */
    private static final long PIECE = STRETCH / 256;
    /** The driver blocks a launch at about a thousand pieces, and with it every other stream's in the worker. */
    private static final long MOST_AHEAD = 768;

    private final StreamEvents events;
    /** The stream's lock guards it. */
    private long weight;

    // The monitor guards these.
    private final List<Hold> holds = new ArrayList<>();
    private long nextMark;
    private long since;

    Progress(StreamEvents events) {
        this.events = events;
    }

    /** Waits if the GPU is far behind the piece with a count. */
    void before(long count) {
        if (!events.isKnownReached(count - MOST_AHEAD)) {
            events.await(count - MOST_AHEAD * 2 / 3);
        }
    }

    /** Has the present piece end its stretch, since nothing tells how long it takes. */
    void mayLast() {
        weight = STRETCH;
    }

    void after(List<View> read, List<View> written) {
        weight += PIECE + bytesOf(read) + bytesOf(written);
        if (weight >= STRETCH) {
            weight = 0;
            events.markAgain();
        }
    }

    /** Notes that the piece with a count waits for another stream, which is not its own fault. */
    synchronized void held(long count, StreamPosition until) {
        holds.add(new Hold(count, until));
    }

    /** Returns for how long the stream has had work that it could do, and has reached no mark. */
    long stalledNanos() {
        long next = events.nextMark();
        long now = System.nanoTime();
        synchronized (this) {
            holds.removeIf(hold -> hold.until.isKnownReached());
            if (next == 0 || next != nextMark || holds.stream().anyMatch(hold -> hold.count <= next)) {
                nextMark = next;
                since = now;
            }
            return now - since;
        }
    }

    private static long bytesOf(List<View> views) {
        long bytes = 0;
        for (int i = 0; i < views.size(); i++) {
            bytes += views.get(i).layout().size() * views.get(i).type().bytes();
        }
        return bytes;
    }

    private record Hold(long count, StreamPosition until) {}
}
