package io.warpbay.cuda.stream;

import static java.util.Objects.requireNonNull;

import io.warpbay.cuda.driver.Context;
import io.warpbay.cuda.driver.RemoteLauncher;
import io.warpbay.internal.device.Activity;
import io.warpbay.internal.host.Counts;
import io.warpbay.internal.host.ForeignCalls;
import io.warpbay.internal.memory.HostMemory;
import io.warpbay.internal.memory.View;
import io.warpbay.kernel.Grid;
import io.warpbay.profile.Profile;
import io.warpbay.report.Count;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A non-blocking stream that counts its work, and orders it after other streams' work on the same memory. Its lock
 * keeps the count in step with the driver's order, and is held while work is enqueued.
 */
public final class GpuStream {
    private static final long STALL_POLL_MILLIS = 100;

    final StreamEvents events;
    private final Context context;

    private final Lock lock = new ReentrantLock();
    private final AtomicLong enqueued = new AtomicLong();

    private final Supplier<@Nullable Tracer> tracer;
    /** Null unless it only notes its work. */
    private final @Nullable CapturedGraphs captured;

    /** Null unless it works in a worker. */
    private final @Nullable Progress progress;

    // They change only with the worker, while the device's gate is paused.
    private long handle;
    private Context.Launcher launcher;

    GpuStream(Context context, Streams all, @Nullable ExclusiveCalls capturingWith) {
        this.tracer = capturingWith == null ? all::tracer : () -> null;
        this.context = context;
        this.handle = context.createStream();
        this.launcher = all.inWorker ? new RemoteLauncher(context.launcher(handle)) : context.launcher(handle);
        this.events = new StreamEvents(context, handle, enqueued::get, all.inWorker);
        this.captured =
                capturingWith == null ? null : new CapturedGraphs(context, capturingWith, handle, all.generation());
        this.progress = all.inWorker && capturingWith == null ? new Progress(events) : null;
    }

    /** Returns what a capturing stream has noted. */
    public CapturedGraphs captured() {
        return requireNonNull(captured);
    }

    /** Returns the {@code CUstream}. */
    public long handle() {
        return handle;
    }

    /** Calls {@code work} with the stream's handle, and returns the point at which what it enqueued is done. */
    public StreamPosition enqueue(List<View> read, List<View> written, LongConsumer work) {
        if (captured != null) {
            captured.note(read, written, work);
            return new StreamPosition(this, 0);
        }
        lock.lock();
        try {
            // Each launch comes by here, and iterators would be a tenth of what it allocates.
            for (int i = 0; i < read.size(); i++) {
                if (read.get(i).memory() instanceof OrderedMemory memory) {
                    memory.checkNotLost();
                    follow(memory.lastWrite());
                }
            }
            for (int i = 0; i < written.size(); i++) {
                if (written.get(i).memory() instanceof OrderedMemory memory) {
                    memory.checkNotLost();
                    if (memory.soleUser() != this) {
                        memory.uses().forEach(this::follow);
                    }
                }
            }
            StreamPosition done = new StreamPosition(this, enqueued.get() + 1);
            if (progress != null) {
                progress.before(done.count());
            }
            try {
                work.accept(handle);
            } finally {
                // Work that fails half-way may have enqueued something too.
                enqueued.setRelease(done.count());
                noteUses(read, written, done);
            }
            if (progress != null) {
                progress.after(read, written);
            }
            return done;
        } finally {
            lock.unlock();
        }
    }

    /** As {@link #enqueue(List, List, LongConsumer)}, for work that a profile shows. */
    public StreamPosition enqueue(List<View> read, List<View> written, Supplier<Activity> activity, LongConsumer work) {
        Tracer active = tracer.get();
        return enqueue(read, written, active == null ? work : own -> active.trace(activity.get(), own, work));
    }

    /**
     * As {@link #enqueue(List, List, LongConsumer)}, for work that closing does, and that must not wait for ever behind
     * another thread's call. Returns whether it was enqueued.
     */
    public boolean enqueueUnlessStalled(List<View> written, LongConsumer work) {
        boolean interrupted = false;
        boolean locked = lock.tryLock();
        while (!locked && !ForeignCalls.isDriverStalled()) {
            try {
                locked = lock.tryLock(STALL_POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        try {
            if (locked) {
                enqueue(List.of(), written, work);
            }
            return locked;
        } finally {
            if (locked) {
                lock.unlock();
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Calls the {@link Context.Launcher}, from within {@link #enqueue(List, List, LongConsumer)}. */
    public void launch(long function, Grid grid, long[] words, int count, boolean waitsItself) {
        // Graphs can hold such a launch only from CUDA 12.3 on.
        launcher.launch(function, grid, words, count, waitsItself && captured == null);
        Counts.add(Count.LAUNCHES);
    }

    /** Tells, from within {@link #enqueue(List, List, LongConsumer)}, that this work may take any time. */
    public void mayLast() {
        if (progress != null) {
            progress.mayLast();
        }
    }

    /** Enqueues a copy between contiguous views of one size. */
    public StreamPosition copy(View source, View target) {
        long bytes = source.layout().size() * source.type().bytes();
        return enqueue(
                List.of(source),
                List.of(target),
                () -> source.memory() instanceof HostMemory || target.memory() instanceof HostMemory
                        ? new Activity(
                                Profile.Kind.COPY,
                                target.memory() instanceof HostMemory ? "to the host" : "to the device",
                                bytes,
                                null)
                        : new Activity(Profile.Kind.COPY, "on the device", 2 * bytes, null),
                unused ->
                        context.copy(OrderedMemory.addressOf(target), OrderedMemory.addressOf(source), bytes, handle));
    }

    /** Returns the present end. */
    public StreamPosition end() {
        return new StreamPosition(this, enqueued.get());
    }

    /** Marks the present end, so that waiting for it later does not wait for what comes after. */
    public StreamPosition markEnd() {
        long count = enqueued.get();
        events.mark(count);
        return new StreamPosition(this, count);
    }

    long enqueued() {
        return enqueued.get();
    }

    /** Asks the GPU whether all work is done. */
    public boolean isIdle() {
        return context.isIdle(handle);
    }

    void synchronize() {
        if (progress != null) {
            events.await(enqueued.get());
        }
        context.synchronize(handle);
    }

    long stalledNanos() {
        return requireNonNull(progress).stalledNanos();
    }

    void renew() {
        handle = context.createStream();
        launcher = new RemoteLauncher(context.launcher(handle));
        events.renew(handle);
    }

    void destroy() {
        events.destroy();
        context.destroyStream(handle);
    }

    private void follow(@Nullable StreamPosition position) {
        if (position != null && position.stream() != this && !position.isKnownReached()) {
            position.stream().events.holdBack(handle, position.count());
            if (progress != null) {
                progress.held(enqueued.get() + 1, position);
            }
        }
    }

    private static void noteUses(List<View> read, List<View> written, StreamPosition done) {
        for (int i = 0; i < read.size(); i++) {
            if (read.get(i).memory() instanceof OrderedMemory memory) {
                memory.readAt(done);
            }
        }
        for (int i = 0; i < written.size(); i++) {
            if (written.get(i).memory() instanceof OrderedMemory memory) {
                memory.writtenAt(done);
            }
        }
    }
}
