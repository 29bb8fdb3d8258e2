package io.warpbay.cuda.device;

import io.warpbay.cuda.compile.Bindings;
import io.warpbay.cuda.compile.Compilable;
import io.warpbay.cuda.driver.Context;
import io.warpbay.cuda.launch.GpuResources;
import io.warpbay.cuda.launch.Health;
import io.warpbay.cuda.launch.StreamQueue;
import io.warpbay.cuda.launch.WorkerDevice;
import io.warpbay.device.ComputeCapability;
import io.warpbay.device.DeviceKind;
import io.warpbay.device.MemoryUsage;
import io.warpbay.internal.compiler.kernel.Routine;
import io.warpbay.internal.compiler.schedule.Costs;
import io.warpbay.internal.cuda.Gate;
import io.warpbay.internal.device.Activity;
import io.warpbay.internal.device.ComputeDevice;
import io.warpbay.internal.device.WorkQueue;
import io.warpbay.internal.loader.Gpu;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.kernel.KernelCode;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One GPU. It gets a context, which takes hundreds of megabytes, only when it is first used. Its monitor guards that
 * start and the end, and is taken under the device's gate.
 */
final class CudaDevice implements ComputeDevice {
    private final Gpu gpu;
    private final Bindings bindings;
    private final Settings settings;
    private volatile @Nullable GpuResources resources;
    private final Health health;
    private final Optional<WorkerDevice> inWorker;
    private final Gate gate;
    private final Runnable leave;
    private volatile Activity.@Nullable Observer observer;
    private boolean closed;

    CudaDevice(Gpu gpu, Bindings bindings, Settings settings, Consumer<String> onFailure) {
        this.gpu = gpu;
        this.health = new Health(gpu.id(), bindings.driverLog(), onFailure);
        this.bindings = bindings;
        this.settings = settings;
        String subject = "The device " + gpu.id();
        inWorker = bindings.supervisor().map(supervisor -> new WorkerDevice(subject, supervisor, health));
        gate = inWorker.map(WorkerDevice::gate).orElseGet(() -> new Gate(subject, health));
        leave = bindings.supervisor()
                .map(supervisor -> supervisor.join(inWorker.orElseThrow()))
                .orElse(() -> {});
    }

    @Override
    public String id() {
        return gpu.id();
    }

    @Override
    public String name() {
        return gpu.name();
    }

    @Override
    public DeviceKind kind() {
        return DeviceKind.CUDA;
    }

    @Override
    public Optional<UUID> uuid() {
        return Optional.of(gpu.uuid());
    }

    @Override
    public Optional<ComputeCapability> capability() {
        return Optional.of(gpu.capability());
    }

    @Override
    public long totalBytes() {
        return gpu.totalBytes();
    }

    @Override
    public MemoryUsage memory() {
        return resources().gate.call(resources().pool::usage);
    }

    @Override
    public long peakBytes() {
        GpuResources started = resources;
        return started == null ? 0 : started.pool.used().peak();
    }

    @Override
    public void resetPeak() {
        GpuResources started = resources;
        if (started != null) {
            started.pool.used().resetPeak();
        }
    }

    @Override
    public void trim() {
        GpuResources started = resources;
        if (started != null) {
            started.trim();
        }
    }

    @Override
    public Costs costs() {
        return Costs.GPU;
    }

    @Override
    public WorkQueue sharedQueue() {
        return resources().sharedQueue;
    }

    @Override
    public StreamQueue openQueue() {
        return new StreamQueue(resources(), resources().gate.call(resources().streams::borrow));
    }

    @Override
    public void checkUsable() {
        health.check();
    }

    @Override
    public void observe(Activity.@Nullable Observer next) {
        bindings.observer = next;
        gate.runIfOpen(() -> {
            synchronized (this) {
                Activity.Observer last = observer;
                observer = next;
                if (resources != null && (next != null || last != null)) {
                    resources.observe(next);
                }
            }
        });
    }

    @Override
    public Optional<KernelCode> codeOf(Routine kernel) {
        return Optional.of(Compilable.of(bindings, kernel, gpu.capability()));
    }

    boolean hasFailed() {
        return health.hasFailed();
    }

    boolean isStarted() {
        return resources != null;
    }

    @Override
    public String toString() {
        return id() + ": " + name();
    }

    void close() {
        synchronized (this) {
            closed = true;
        }
        try {
            Optional.ofNullable(resources).ifPresent(GpuResources::close);
        } finally {
            leave.run();
        }
    }

    private GpuResources resources() {
        GpuResources started = resources;
        return started != null ? started : gate.call(this::start);
    }

    private synchronized GpuResources start() {
        if (closed) {
            throw new IllegalStateException("The device " + id() + " has been stopped.");
        }
        if (resources == null) {
            resources = open();
        }
        return resources;
    }

    private GpuResources open() {
        Context context = bindings.driver().retain(gpu.ordinal());
        try {
            GpuResources opened = new GpuResources(this, gpu, context, bindings, settings, gate);
            health.probeWith(opened.sharedQueue.stream()::isIdle);
            inWorker.ifPresent(worker -> worker.started(opened));
            if (observer != null) {
                opened.observe(observer);
            }
            return opened;
        } catch (RuntimeException e) {
            context.release();
            throw e;
        }
    }
}
