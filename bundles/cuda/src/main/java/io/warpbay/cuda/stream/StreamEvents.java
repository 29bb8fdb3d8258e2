package io.warpbay.cuda.stream;

import io.warpbay.cuda.driver.Context;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The events of one stream. One is recorded only when somebody asks about a point that no earlier one covers, and it is
 * reused once the stream has passed it. So callers own no event, and work that stays on one stream needs none.
 */
final class StreamEvents {
    /** With so many marks under way, it pays to ask about half of them at once. */
    private static final int BATCH = 32;
    /**
     * A wait in a worker holds up other threads' calls for a moment, so a short one is made by asking again and again.
     */
    private static final long ASKING_NANOS = 2_000_000;

    private final Context context;
    private final boolean inWorker;
    private long stream;
    private final LongSupplier enqueued;
    private final Deque<Mark> pending = new ArrayDeque<>();
    private final Deque<Long> spare = new ArrayDeque<>();
    private volatile long reached;

    StreamEvents(Context context, long stream, LongSupplier enqueued, boolean inWorker) {
        this.inWorker = inWorker;
        this.context = context;
        this.stream = stream;
        this.enqueued = enqueued;
    }

    boolean isKnownReached(long count) {
        return reached >= count;
    }

    synchronized boolean isReached(long count) {
        Mark mark = covering(count);
        if (mark != null && context.isDone(mark.event)) {
            reached = Math.max(reached, mark.count);
        }
        return reached >= count;
    }

    synchronized void mark(long count) {
        covering(count);
    }

    /** Makes another stream wait, without blocking the host. */
    synchronized void holdBack(long waitingStream, long count) {
        Mark mark = covering(count);
        if (mark != null) {
            context.waitInStream(waitingStream, mark.event);
        }
    }

    /** Marks the present end at the least cost, for a caller that does so often. */
    synchronized void markAgain() {
        if (spare.isEmpty() && pending.size() >= BATCH) {
            Mark middle = pending.stream().skip(pending.size() / 2).findFirst().orElseThrow();
            if (context.isDone(middle.event)) {
                reached = Math.max(reached, middle.count);
                retirePassed();
            }
        }
        addMark();
    }

    /** Returns the count at the first mark that is not reached, which it makes if need be; or zero if all is done. */
    synchronized long nextMark() {
        long end = enqueued.getAsLong();
        for (long done = reached; done < end; done = reached) {
            Mark mark = covering(done + 1);
            if (mark != null) {
                return mark.count;
            }
        }
        return 0;
    }

    long reached() {
        return reached;
    }

    /** Goes on with another stream, after all work on this one has ended with its worker. */
    synchronized void renew(long successor) {
        stream = successor;
        reached = enqueued.getAsLong();
        pending.clear();
        spare.clear();
    }

    void await(long count) {
        // The watchdog limits each call of a worker, so there one call waits for one mark.
        for (long done = reached; done < count; done = reached) {
            awaitMark(inWorker ? done + 1 : count);
        }
    }

    private void awaitMark(long count) {
        Mark mark;
        synchronized (this) {
            mark = covering(count);
            if (mark == null) {
                return;
            }
            mark.waiters++;
        }
        try {
            if (!inWorker || !isDoneSoon(mark.event)) {
                context.await(mark.event);
            }
            synchronized (this) {
                reached = Math.max(reached, mark.count);
            }
        } finally {
            synchronized (this) {
                mark.waiters--;
            }
        }
    }

    private boolean isDoneSoon(long event) {
        for (long start = System.nanoTime(); System.nanoTime() - start < ASKING_NANOS; ) {
            if (context.isDone(event)) {
                return true;
            }
        }
        return false;
    }

    synchronized void destroy() {
        pending.forEach(mark -> context.destroyEvent(mark.event));
        spare.forEach(context::destroyEvent);
    }

    /** Returns the earliest mark at or after a point, since a later one would wait for more than it must. */
    private @Nullable Mark covering(long count) {
        if (reached < count) {
            retirePassed();
        }
        if (reached >= count) {
            return null;
        }
        if (!pending.isEmpty() && pending.getLast().count >= count) {
            return pending.stream()
                    .filter(mark -> mark.count >= count)
                    .findFirst()
                    .orElseThrow();
        }
        return addMark();
    }

    private Mark addMark() {
        if (spare.isEmpty()) {
            spare.push(context.createEvent(false));
        }
        Mark mark = new Mark(spare.getFirst(), enqueued.getAsLong());
        context.record(mark.event, stream);
        spare.pop();
        pending.add(mark);
        return mark;
    }

    private void retirePassed() {
        for (Mark first = pending.peek();
                first != null && first.waiters == 0 && (reached >= first.count || context.isDone(first.event));
                first = pending.peek()) {
            reached = Math.max(reached, first.count);
            spare.push(pending.remove().event);
        }
    }

    private static final class Mark {
        final long event;
        final long count;
        int waiters;

        Mark(long event, long count) {
            this.event = event;
            this.count = count;
        }
    }
}
