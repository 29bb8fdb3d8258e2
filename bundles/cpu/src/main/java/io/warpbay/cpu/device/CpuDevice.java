package io.warpbay.cpu.device;

import io.warpbay.device.ComputeCapability;
import io.warpbay.device.DeviceKind;
import io.warpbay.device.MemoryUsage;
import io.warpbay.internal.compiler.schedule.Costs;
import io.warpbay.internal.device.Activity;
import io.warpbay.internal.device.ComputeDevice;
import io.warpbay.internal.device.WorkQueue;
import io.warpbay.internal.device.Workers;
import io.warpbay.internal.math.HostAlgebra;
import io.warpbay.internal.memory.UsedBytes;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The host's processors. Work is done by the time a call returns, so one queue serves all. */
public final class CpuDevice implements ComputeDevice {
    static final String CPU = "cpu";

    final Workers workers = new Workers("warpbay-cpu", Runtime.getRuntime().availableProcessors());
    final UsedBytes usedBytes = new UsedBytes();
    final SpareBuffers spare = new SpareBuffers();
    volatile Activity.@Nullable Observer observer;
    private volatile @Nullable HostAlgebra algebra;
    private final CpuQueue queue = new CpuQueue(this);

    /** Lets an optional bundle do the linear algebra from now on, or takes that back. */
    public void use(@Nullable HostAlgebra faster) {
        algebra = faster;
    }

    Optional<HostAlgebra> algebra() {
        return Optional.ofNullable(algebra);
    }

    void close() {
        workers.close();
    }

    @Override
    public String id() {
        return CPU;
    }

    @Override
    public String name() {
        return "CPU (" + workers.count() + (workers.count() == 1 ? " thread)" : " threads)");
    }

    @Override
    public DeviceKind kind() {
        return DeviceKind.CPU;
    }

    @Override
    public Optional<UUID> uuid() {
        return Optional.empty();
    }

    @Override
    public Optional<ComputeCapability> capability() {
        return Optional.empty();
    }

    @Override
    public long totalBytes() {
        return Runtime.getRuntime().maxMemory();
    }

    @Override
    public MemoryUsage memory() {
        Runtime heap = Runtime.getRuntime();
        return new MemoryUsage(usedBytes.now.get(), 0, heap.maxMemory() - heap.totalMemory() + heap.freeMemory());
    }

    @Override
    public long peakBytes() {
        return usedBytes.peak();
    }

    @Override
    public void resetPeak() {
        usedBytes.resetPeak();
    }

    @Override
    public void trim() {}

    @Override
    public Costs costs() {
        return Costs.CPU;
    }

    @Override
    public WorkQueue sharedQueue() {
        return queue;
    }

    @Override
    public WorkQueue openQueue() {
        return queue;
    }

    @Override
    public void observe(Activity.@Nullable Observer observer) {
        this.observer = observer;
    }

    @Override
    public String toString() {
        return id() + ": " + name();
    }
}
