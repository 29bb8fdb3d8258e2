package io.warpbay.cuda.launch;

import io.warpbay.WarpbayException;
import io.warpbay.cuda.compile.Bindings;
import io.warpbay.cuda.compile.LoadedKernels;
import io.warpbay.cuda.driver.Context;
import io.warpbay.cuda.driver.WorkerDriver;
import io.warpbay.cuda.host.FaultFlags;
import io.warpbay.cuda.host.HostBuffers;
import io.warpbay.cuda.host.PinnedPages;
import io.warpbay.cuda.host.SharedPages;
import io.warpbay.cuda.host.Staging;
import io.warpbay.cuda.memory.Arena;
import io.warpbay.cuda.memory.MemoryPool;
import io.warpbay.cuda.stream.ExclusiveCalls;
import io.warpbay.cuda.stream.Generation;
import io.warpbay.cuda.stream.Streams;
import io.warpbay.cuda.stream.Tracer;
import io.warpbay.device.Device;
import io.warpbay.internal.cuda.Gate;
import io.warpbay.internal.device.Activity;
import io.warpbay.internal.device.Workers;
import io.warpbay.internal.host.Daemons;
import io.warpbay.internal.host.DeepStack;
import io.warpbay.internal.loader.Gpu;
import io.warpbay.internal.runtime.Key;
import io.warpbay.internal.runtime.Settings;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Everything native that Warpbay holds on one GPU, from its first use until the device stops. */
public final class GpuResources {
    private static final Logger LOG = LoggerFactory.getLogger(GpuResources.class);
    private static final int MOST_MODULES = 2048;
    private static final int DEFAULT_IDLE_SECONDS = 60;

    public final Gpu gpu;
    final Context context;
    public final Gate gate;
    public final Streams streams;
    public final MemoryPool pool;
    final ExclusiveCalls exclusive;
    private final PinnedPages pinned;
    /** Null unless the GPU is in a worker. */
    final @Nullable WorkerMemory inWorker;

    final HostBuffers hostBuffers;
    final FaultFlags flags;
    final Staging staging;
    public final LoadedKernels kernels;
    final Bindings bindings;
    final Completions completions;
    final DeepStack deepStack = new DeepStack();
    final Workers compilers =
            new Workers("warpbay-compile", Math.min(8, Runtime.getRuntime().availableProcessors()));
    public final StreamQueue sharedQueue;

    final Set<CaptureQueue> captures = ConcurrentHashMap.newKeySet();
    final Set<Stopwatch> stopwatches = ConcurrentHashMap.newKeySet();
    final ScheduledExecutorService watch;
    private volatile Activity.@Nullable Observer observer;
    private long activitySeen;
    private long activityAtTrim;

    @SuppressWarnings("FutureReturnValueIgnored") // close() ends the watch through its executor
    public GpuResources(Device device, Gpu gpu, Context context, Bindings bindings, Settings settings, Gate gate) {
        this.gpu = gpu;
        this.context = context;
        this.bindings = bindings;
        this.gate = gate;
        streams = new Streams(context, bindings.supervisor().isPresent());
        inWorker = bindings.supervisor()
                .map(supervisor -> new WorkerDriver(supervisor::worker, context, gpu.ordinal()))
                .map(driver -> new WorkerMemory(
                        new Arena(driver, streams, gpu.ordinal()), new SharedPages(driver, gpu.ordinal())))
                .orElse(null);
        pool = new MemoryPool(gpu, context, gate, streams, settings, inWorker == null ? null : inWorker.arena);
        pinned = new PinnedPages(device, context, gate, inWorker == null ? null : inWorker.pages);
        exclusive = new ExclusiveCalls(streams);
        hostBuffers = new HostBuffers(pinned, gate, streams);
        flags = new FaultFlags(pinned, gate, streams, position -> new StreamEvent(this, position, Generation.LASTING));
        staging = new Staging(pinned, gate);
        kernels = new LoadedKernels(context, exclusive, streams::drain, MOST_MODULES);
        sharedQueue = new StreamQueue(this, streams.reserve());

        watch = Executors.newSingleThreadScheduledExecutor(
                task -> Daemons.newThread("warpbay-watch-" + gpu.id(), task));
        completions = new Completions(watch);
        int seconds = settings.get(Key.IDLE_SECONDS).orElse(DEFAULT_IDLE_SECONDS);
        if (seconds > 0) {
            watch.scheduleWithFixedDelay(this::trimIfIdle, seconds, seconds, TimeUnit.SECONDS);
        }
        pool.open();
    }

    public void observe(Activity.@Nullable Observer next) {
        observer = next;
        gate.runIfOpen(this::traceAnew);
    }

    public void trim() {
        gate.waitIfOpen(() -> {
            pool.trim();
            staging.trim();
            hostBuffers.trim();
        });
    }

    public void close() {
        pool.leave();
        gate.close(() -> {
            for (Runnable step : List.<Runnable>of(
                    streams::drain,
                    () -> streams.traceWith(null),
                    () -> captures.forEach(CaptureQueue::destroy),
                    hostBuffers::destroy,
                    pinned::destroy,
                    pool::destroy,
                    kernels::destroy,
                    streams::destroy,
                    context::release)) {
                attempt("a step of stopping", step);
            }
        });
        staging.close();
        deepStack.close();
        compilers.close();
        // Stages that still wait get their last look, and find all work done.
        watch.shutdown();
    }

    void traceAnew() {
        Activity.Observer now = observer;
        attempt(
                "timing the work",
                () -> streams.traceWith(now == null ? null : new Tracer(context, gpu.id(), now, bindings.ranges())));
    }

    /** Runs a step that only a failed GPU refuses, which is reported by whatever computes or waits. */
    void attempt(String what, Runnable step) {
        try {
            step.run();
        } catch (WarpbayException e) {
            LOG.debug("Handled: {} failed on {}", what, gpu.id(), e);
        }
    }

    private void trimIfIdle() {
        long activity = streams.activity() + pool.frees();
        if (activity == activitySeen && activity != activityAtTrim) {
            attempt("trimming", this::trim);
            activity = streams.activity() + pool.frees();
            activityAtTrim = activity;
        }
        activitySeen = activity;
    }

    /** The memory that outlives a worker. */
    record WorkerMemory(Arena arena, SharedPages pages) {}
}
