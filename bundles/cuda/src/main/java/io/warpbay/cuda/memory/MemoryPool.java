package io.warpbay.cuda.memory;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.cuda.driver.Context;
import io.warpbay.cuda.stream.GpuStream;
import io.warpbay.cuda.stream.Streams;
import io.warpbay.device.CudaException;
import io.warpbay.device.MemoryUsage;
import io.warpbay.device.OutOfDeviceMemoryException;
import io.warpbay.internal.cuda.Gate;
import io.warpbay.internal.device.WorkQueue;
import io.warpbay.internal.host.ForeignCalls;
import io.warpbay.internal.loader.Gpu;
import io.warpbay.internal.memory.Memory;
import io.warpbay.internal.memory.UsedBytes;
import io.warpbay.internal.memory.View;
import io.warpbay.internal.runtime.Settings;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A GPU's memory for arrays, within the user's limits. Allocating and freeing pass the device's gate only if they need
 * the driver; the callers of all else hold it.
 */
public final class MemoryPool {
    private static final Logger LOG = LoggerFactory.getLogger(MemoryPool.class);
    static final long GRANULE = 512;

    private final Gpu gpu;
    private final Context context;
    private final Gate gate;
    private final Streams streams;
    private final Allocator allocator;
    private final @Nullable Arena arena;
    private final MemoryLimits limits;
    private final SmallBlockCache smallBlocks = new SmallBlockCache();
    private final Set<PooledMemory> allocated = ConcurrentHashMap.newKeySet();
    private final AtomicLong allocatedBytes = new AtomicLong();

    private final AtomicLong frees = new AtomicLong();

    /** What was freed while the driver was stalled. The next allocation that needs the driver gives it back. */
    private final Queue<PooledMemory> postponed = new ConcurrentLinkedQueue<>();

    /** Creates an empty pool, which takes its memory from an arena if the GPU is in a worker. */
    public MemoryPool(Gpu gpu, Context context, Gate gate, Streams streams, Settings settings, @Nullable Arena arena) {
        this.arena = arena;
        this.gpu = gpu;
        this.context = context;
        this.gate = gate;
        this.streams = streams;
        limits = new MemoryLimits(gpu, settings);
        allocator = arena != null
                ? arena
                : context.supportsPools()
                        ? new Allocator.StreamOrdered(context, streams.reserve())
                        : new Allocator.Synchronous(context);
        allocator.keep(limits.share());
    }

    /** Begins to share the limits with the JVM's other pools. */
    public void open() {
        limits.join(() -> {
            try {
                gate.run(() -> allocator.keep(limits.share()));
            } catch (WarpbayException | IllegalStateException e) {
                LOG.debug("Handled: a pool on {} that has failed or is closing keeps its share", gpu.id(), e);
            }
        });
    }

    /** Gives its share of the limits to the JVM's other pools. */
    public void leave() {
        limits.leave();
    }

    /** Returns memory that {@code stream} may use at once. */
    public Memory allocate(long size, GpuStream stream) {
        return charging(size, bytes -> {
            PooledMemory recycled = smallBlocks.take(stream, bytes);
            while (recycled != null && recycled.isLost()) {
                release(recycled);
                recycled = smallBlocks.take(stream, bytes);
            }
            return recycled != null ? recycled : gate.call(() -> allocateNew(bytes, stream));
        });
    }

    /** Implements {@link WorkQueue#frozenCopy}. */
    public Memory frozenCopy(View values, GpuStream stream) {
        return charging(
                values.layout().size() * values.type().bytes(),
                bytes -> gate.call(() -> note(requireNonNull(arena).frozenCopy(this, bytes, values, stream))));
    }

    private Memory charging(long size, LongFunction<PooledMemory> source) {
        gate.checkOpen();
        if (size == 0) {
            return Memory.EMPTY;
        }
        long bytes = (size + GRANULE - 1) / GRANULE * GRANULE;
        if (bytes > gpu.totalBytes()) {
            throw new OutOfDeviceMemoryException(
                    gpu.id(),
                    size,
                    gate.call(this::usage),
                    "That is more than the GPU has; work on the data in parts.");
        }
        if (!limits.charge(bytes)) {
            throw new OutOfDeviceMemoryException(gpu.id(), size, gate.call(this::usage), limits.whyRefused());
        }
        try {
            return source.apply(bytes);
        } catch (RuntimeException e) {
            limits.refund(bytes);
            throw isOutOfMemory(e)
                    ? new OutOfDeviceMemoryException(
                            gpu.id(),
                            size,
                            gate.call(this::usage),
                            "Close arrays earlier, or work on the data in parts.")
                    : e;
        }
    }

    /** Calls {@code work} and, if the driver is out of memory, gives back what is cached and calls it once more. */
    public <T> T retrying(Supplier<T> work) {
        try {
            return work.get();
        } catch (CudaException e) {
            if (!isOutOfMemory(e)) {
                throw e;
            }
            LOG.debug("Handled: {} on {}; trying again with the pool trimmed", e.getMessage(), gpu.id());
            trim();
            return work.get();
        }
    }

    /** Returns a number that changes when memory is freed. */
    public long frees() {
        return frees.get();
    }

    /** Returns the count of what arrays have. */
    public UsedBytes used() {
        return limits.used;
    }

    /** Measures the memory. */
    public MemoryUsage usage() {
        long used = limits.used.now.get();
        return new MemoryUsage(
                used, Math.max(0, allocator.reservedBytes(allocatedBytes.get()) - used), context.freeBytes());
    }

    /** Waits for the GPU, and gives back all that no array uses. */
    public void trim() {
        releasePostponed();
        smallBlocks.clear().forEach(this::release);
        streams.drain();
        allocator.trim();
    }

    /** Frees everything, in use or not. */
    public void destroy() {
        postponed.clear();
        List.copyOf(allocated).forEach(this::release);
        try {
            streams.drain();
        } finally {
            allocator.destroy();
        }
    }

    void free(PooledMemory memory) {
        limits.refund(memory.bytes);
        // A race only loses a count, and it is enough that the number changes.
        frees.setOpaque(frees.getOpaque() + 1);
        // Frozen memory has no user, since no stream has written it.
        GpuStream user = memory.soleUser();
        List<PooledMemory> surplus =
                user != null && memory.bytes <= SmallBlockCache.LARGEST_BLOCK && allocatedBytes.get() <= limits.share()
                        ? smallBlocks.put(user, memory)
                        : List.of(memory);
        if (ForeignCalls.isDriverStalled()) {
            postponed.addAll(surplus);
        } else if (!surplus.isEmpty()) {
            gate.runIfOpen(() -> surplus.forEach(this::release));
        }
    }

    private PooledMemory allocateNew(long bytes, GpuStream stream) {
        releasePostponed();
        return note(allocator.allocate(this, bytes, stream));
    }

    private PooledMemory note(PooledMemory memory) {
        allocated.add(memory);
        allocatedBytes.addAndGet(memory.bytes);
        return memory;
    }

    private void releasePostponed() {
        for (int left = postponed.size(); left > 0; left--) {
            Optional.ofNullable(postponed.poll()).ifPresent(this::release);
        }
    }

    private void release(PooledMemory memory) {
        try {
            if (!allocator.free(memory)) {
                postponed.add(memory);
                return;
            }
        } catch (CudaException e) {
            // Only a failed GPU refuses this, and that is reported by whatever computes or waits.
            LOG.debug("Handled: freeing memory on {} failed", gpu.id(), e);
        }
        allocated.remove(memory);
        allocatedBytes.addAndGet(-memory.bytes);
    }

    private static boolean isOutOfMemory(RuntimeException e) {
        return e instanceof CudaException cuda && cuda.code() == Context.OUT_OF_MEMORY;
    }
}
