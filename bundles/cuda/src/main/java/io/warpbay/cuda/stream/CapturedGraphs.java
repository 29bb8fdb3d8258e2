package io.warpbay.cuda.stream;

import io.warpbay.cuda.driver.Context;
import io.warpbay.device.CudaException;
import io.warpbay.internal.host.Counts;
import io.warpbay.internal.memory.Memory;
import io.warpbay.internal.memory.View;
import io.warpbay.report.Count;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What a stream has noted, as CUDA graphs to be launched in order. There is one, unless an {@linkplain ExclusiveCalls
 * exclusive call} came in between: that ends the capture, and the next work begins another. So neither waits for the
 * other, however long the recorded Java code takes.
 */
public final class CapturedGraphs {
    private static final String WHAT = "The work that was being recorded";

    private final Context context;
    private final ExclusiveCalls calls;
    private final long stream;
    private final Generation generation;
    private final List<Long> graphs = new ArrayList<>();
    private final IdentityHashMap<Memory, Boolean> touched = new IdentityHashMap<>();
    private @Nullable CudaException failure;
    private boolean finished;

    CapturedGraphs(Context context, ExclusiveCalls calls, long stream, Generation generation) {
        this.generation = generation;
        this.context = context;
        this.calls = calls;
        this.stream = stream;
    }

    /** Returns all memory that the work touches, and whether it is written. */
    public IdentityHashMap<Memory, Boolean> touched() {
        return touched;
    }

    /** Ends the noting, and destroys the stream. */
    public void finish() {
        generation.check(WHAT);
        end();
        if (failure != null) {
            throw failure;
        }
    }

    /** Tells whether the noting has ended. */
    public boolean isFinished() {
        return finished;
    }

    /** Enqueues the work on another stream. */
    public void launch(long target) {
        for (int i = 0; i < graphs.size(); i++) {
            context.launchGraph(graphs.get(i), target);
            Counts.add(Count.LAUNCHES);
        }
    }

    /** Frees it, finished or not. */
    public void destroy() {
        if (!generation.isLost()) {
            end();
            graphs.forEach(context::destroyGraph);
        }
    }

    void note(List<View> read, List<View> written, LongConsumer work) {
        generation.check(WHAT);
        read.forEach(view -> touched.putIfAbsent(view.memory(), false));
        written.forEach(view -> touched.put(view.memory(), true));
        calls.locked(() -> {
            if (!calls.capturing().contains(this)) {
                context.beginCapture(stream);
                calls.capturing().add(this);
            }
            work.accept(stream);
        });
    }

    /** Another thread may call this, so a failure is kept for the one that records. */
    void pause() {
        if (calls.capturing().remove(this)) {
            try {
                graphs.add(context.endCapture(stream));
            } catch (CudaException e) {
                failure = failure == null ? e : failure;
            }
        }
    }

    private void end() {
        if (!finished) {
            finished = true;
            calls.locked(this::pause);
            context.destroyStream(stream);
        }
    }
}
