package io.warpbay.cuda.stream;

import io.warpbay.cuda.driver.Context;
import io.warpbay.cuda.driver.Words;
import io.warpbay.internal.backend.View;
import io.warpbay.kernel.Grid;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A non-blocking stream that counts its work, and orders it after other streams' work on the same memory. */
public final class GpuStream {
    final Marks marks;
    private final Context context;
    private final long handle;
    private final Context.Launcher launcher;
    private final Lock lock = new ReentrantLock();
    private final AtomicLong enqueued = new AtomicLong();

    GpuStream(Context context) {
        this.context = context;
        this.handle = context.createStream();
        this.launcher = context.launcher(handle);
        this.marks = new Marks(context, handle, enqueued::get);
    }

    /** Returns the {@code CUstream}. */
    public long handle() {
        return handle;
    }

    /** Calls {@code work} with the stream's handle, and returns the point at which what it enqueued is done. */
    public Point enqueue(List<View> read, List<View> written, LongConsumer work) {
        lock.lock();
        try {
            for (View view : read) {
                if (view.memory() instanceof OrderedMemory memory) {
                    follow(memory.lastWrite());
                }
            }
            for (View view : written) {
                if (view.memory() instanceof OrderedMemory memory && memory.soleUser() != this) {
                    memory.uses().forEach(this::follow);
                }
            }
            Point done = new Point(this, enqueued.get() + 1);
            try {
                work.accept(handle);
            } finally {
                // Work that fails half-way may have enqueued something too.
                enqueued.set(done.count());
                noteUses(read, written, done);
            }
            return done;
        } finally {
            lock.unlock();
        }
    }

    /** Enqueues a kernel. */
    public Point launch(List<View> read, List<View> written, long function, Grid grid, Words arguments) {
        return enqueue(read, written, unused -> launcher.launch(function, grid, arguments.array(), arguments.count()));
    }

    /** Enqueues a copy between contiguous views of one size. */
    public Point copy(View source, View target) {
        long bytes = source.layout().size() * source.type().bytes();
        return enqueue(
                List.of(source),
                List.of(target),
                unused ->
                        context.copy(OrderedMemory.addressOf(target), OrderedMemory.addressOf(source), bytes, handle));
    }

    /** Marks the present end, so that waiting for it later does not wait for what comes after. */
    public Point markEnd() {
        long count = enqueued.get();
        marks.mark(count);
        return new Point(this, count);
    }

    long enqueued() {
        return enqueued.get();
    }

    /** Asks the GPU whether all work is done. */
    public boolean isIdle() {
        return context.isIdle(handle);
    }

    void synchronize() {
        context.synchronize(handle);
    }

    void destroy() {
        marks.destroy();
        context.destroyStream(handle);
    }

    private void follow(@Nullable Point point) {
        if (point != null && point.stream() != this && !point.isKnownReached()) {
            point.stream().marks.holdBack(handle, point.count());
        }
    }

    private static void noteUses(List<View> read, List<View> written, Point done) {
        for (View view : read) {
            if (view.memory() instanceof OrderedMemory memory) {
                memory.readAt(done);
            }
        }
        for (View view : written) {
            if (view.memory() instanceof OrderedMemory memory) {
                memory.writtenAt(done);
            }
        }
    }
}
