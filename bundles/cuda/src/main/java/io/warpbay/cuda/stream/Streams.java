package io.warpbay.cuda.stream;

import io.warpbay.WarpbayException;
import io.warpbay.cuda.driver.Context;
import io.warpbay.internal.worker.Ending;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** All streams of a GPU. They are lent rather than kept per thread, and live as long as the device. */
public final class Streams {
    /** Beyond this many, borrowers share. A GPU has far fewer queues than that anyway. */
    private static final int MOST = 128;

    final boolean inWorker;

    private final Context context;
    private final List<GpuStream> all = new CopyOnWriteArrayList<>();
    private final Map<GpuStream, Integer> borrowers = new LinkedHashMap<>();

    private volatile @Nullable Tracer tracer;
    private volatile Generation generation = new Generation();
    private volatile long doneBeforeWorker;

    /** Starts without any stream. */
    public Streams(Context context, boolean inWorker) {
        this.inWorker = inWorker;
        this.context = context;
    }

    /** Returns a new stream that is never lent. */
    public GpuStream reserve() {
        GpuStream stream = new GpuStream(context, this, null);
        all.add(stream);
        return stream;
    }

    /** Returns a new stream that notes its work for graphs, and so orders nothing. It ends with those. */
    public GpuStream capturing(ExclusiveCalls calls) {
        return new GpuStream(context, this, calls);
    }

    /** Lends a stream: if it can, an idle one that nobody else has. */
    public synchronized GpuStream borrow() {
        GpuStream stream = borrowers.entrySet().stream()
                .filter(each -> each.getValue() == 0 && each.getKey().isIdle())
                .findFirst()
                .map(Map.Entry::getKey)
                .orElseGet(() -> borrowers.size() < MOST
                        ? reserve()
                        : Collections.min(borrowers.entrySet(), Map.Entry.comparingByValue())
                                .getKey());
        borrowers.merge(stream, 1, Integer::sum);
        return stream;
    }

    /** Has another tracer or none time all streams' work, and closes the last one. */
    public void traceWith(@Nullable Tracer next) {
        Tracer last = tracer;
        tracer = next;
        if (last != null) {
            last.close();
        }
    }

    /** Takes a stream back. Its work goes on. */
    public synchronized void giveBack(GpuStream stream) {
        borrowers.merge(stream, -1, Integer::sum);
    }

    /** Returns a number that grows with all work that is enqueued. */
    public long activity() {
        return all.stream().mapToLong(GpuStream::enqueued).sum();
    }

    /**
     * Waits outside the driver for the work that all streams have now. An interrupt ends that early, so it only serves
     * to shorten a wait that the driver would make anyway.
     */
    public void awaitEnqueued() {
        List<StreamPosition> ends = all.stream()
                .filter(stream -> !stream.events.isKnownReached(stream.enqueued()) && !stream.isIdle())
                .map(GpuStream::markEnd)
                .toList();
        try {
            ends.forEach(StreamPosition::await);
        } catch (WarpbayException e) {
            if (!(e.getCause() instanceof InterruptedException)) {
                throw e;
            }
        }
    }

    /** Waits for the work of all streams, but not for other users of the GPU. */
    public void drain() {
        all.forEach(GpuStream::synchronize);
    }

    /** Returns what the memory and the work that are made now are part of. */
    public Generation generation() {
        return generation;
    }

    /** Returns the longest time for which a stream in a worker has not got on. */
    public long stalledNanos() {
        return all.stream().mapToLong(GpuStream::stalledNanos).max().orElse(0);
    }

    /** Ends the generation, and tells whether the worker has finished any work. */
    public boolean lose(Ending ending) {
        generation.lose(ending);
        return done() > doneBeforeWorker;
    }

    /** Makes the streams anew in the next worker. */
    public void renew() {
        all.forEach(GpuStream::renew);
        doneBeforeWorker = done();
        if (generation.isLost()) {
            generation = new Generation();
        }
    }

    /** Destroys all streams. */
    public void destroy() {
        all.forEach(GpuStream::destroy);
    }

    @Nullable
    Tracer tracer() {
        return tracer;
    }

    private long done() {
        return all.stream().mapToLong(stream -> stream.events.reached()).sum();
    }
}
