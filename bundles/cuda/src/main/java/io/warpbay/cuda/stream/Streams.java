package io.warpbay.cuda.stream;

import io.warpbay.cuda.driver.Context;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** All streams of a GPU. They are lent rather than kept per thread, and live as long as the device. */
public final class Streams {
    /** With this many returned but still busy, a borrower gets one of them rather than a new one. */
    private static final int MOST_BUSY = 32;

    private final Context context;
    private final List<GpuStream> all = new CopyOnWriteArrayList<>();
    private final Deque<GpuStream> returned = new ArrayDeque<>();

    /** Starts without any stream. */
    public Streams(Context context) {
        this.context = context;
    }

    /** Lends a stream, an idle one if it can. */
    public synchronized GpuStream borrow() {
        for (GpuStream stream : returned) {
            if (stream.isIdle()) {
                returned.remove(stream);
                return stream;
            }
        }
        if (returned.size() >= MOST_BUSY) {
            return returned.removeLast();
        }
        GpuStream stream = new GpuStream(context);
        all.add(stream);
        return stream;
    }

    /** Takes a stream back. Its work goes on. */
    public synchronized void giveBack(GpuStream stream) {
        returned.push(stream);
    }

    /** Returns a number that grows with all work that is enqueued. */
    public long activity() {
        return all.stream().mapToLong(GpuStream::enqueued).sum();
    }

    /** Waits for the work of all streams, but not for other users of the GPU. */
    public void drain() {
        all.forEach(GpuStream::synchronize);
    }

    /** Destroys all streams. */
    public void destroy() {
        all.forEach(GpuStream::destroy);
    }
}
