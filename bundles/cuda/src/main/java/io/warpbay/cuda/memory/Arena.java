package io.warpbay.cuda.memory;

import io.warpbay.cuda.driver.WorkerDriver;
import io.warpbay.cuda.stream.Generation;
import io.warpbay.cuda.stream.GpuStream;
import io.warpbay.cuda.stream.Streams;
import io.warpbay.internal.memory.Memory;
import io.warpbay.internal.memory.View;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;

/** Carves blocks out of {@link Segment}s, so that they outlive the worker. The books are all in this process. */
public final class Arena implements Allocator {
    private static final long SMALL_SEGMENT = 8 << 20;
    private static final long LARGE_SEGMENT = 32 << 20;

    private final WorkerDriver driver;
    private final Streams streams;
    private final AddressSpace addresses;
    /** Apart, so that a small block that lives long keeps no large segment. */
    private final Segments small;

    private final Segments large;
    /** Mapped read-only, so that no faulty kernel can have changed them. */
    private final Segments frozen;

    private final List<Segments> all;
    private volatile long keptBytes = Long.MAX_VALUE;

    /** Starts without any memory. */
    public Arena(WorkerDriver driver, Streams streams, int ordinal) {
        this.driver = driver;
        this.streams = streams;
        addresses = AddressSpace.forDeviceMemory(ordinal, driver.granularity());
        small = new Segments(bytes -> new Segment(driver, addresses, SMALL_SEGMENT, true));
        large = new Segments(bytes -> new Segment(driver, addresses, Math.max(bytes, LARGE_SEGMENT), true));
        frozen = new Segments(bytes -> new Segment(driver, addresses, bytes, false));
        all = List.of(large, frozen, small);
        reserve();
    }

    @Override
    public PooledMemory allocate(MemoryPool owner, long bytes, GpuStream stream) {

        long address = (bytes <= SmallBlockCache.LARGEST_BLOCK ? small : large).take(bytes, stream);
        // Earlier work of this stream may still use it.
        return new PooledMemory(owner, address, bytes, stream.end(), streams.generation());
    }

    @Override
    public boolean free(PooledMemory memory) {
        return all.stream().anyMatch(segments -> segments.giveBack(memory.address(), memory.bytes, memory.uses()));
    }

    @Override
    public void keep(long bytes) {
        keptBytes = bytes;
    }

    @Override
    public long reservedBytes(long allocated) {
        return all.stream().mapToLong(Segments::reservedBytes).sum();
    }

    @Override
    public void trim() {
        shrinkTo(0);
    }

    @Override
    public void destroy() {
        forEach((segment, parts) -> segment.destroy());
        driver.unreserve(addresses.start, AddressSpace.BYTES);
    }

    /** Frees what is unused beyond the soft limit. */
    public void releaseSurplus() {
        shrinkTo(keptBytes);
    }

    /** Returns the bytes in use. */
    public long bytesToSave() {
        AtomicLong total = new AtomicLong();
        forEach((segment, parts) -> parts.forEach(part -> total.addAndGet(part.bytes())));
        return total.get();
    }

    /** Copies all that is in use to host memory. */
    public void save() {
        forEach(Segment::save);
    }

    /** Frees the GPU's memory, once that has been saved and the worker has ended. */
    public void letGo() {
        forEach((segment, parts) -> segment.letGo());
    }

    /** Frees the copies. */
    public void discardSaved() {
        forEach((segment, parts) -> segment.discardSaved());
    }

    /** Maps all that is in use in a new worker. The streams have been renewed. */
    public void attach() {
        reserve();
        trim();
        forEach(Segment::attach);
    }

    /** Returns a read-only block with the values of a contiguous view, and waits for them. */
    PooledMemory frozenCopy(MemoryPool owner, long bytes, View values, GpuStream stream) {
        long address = frozen.take(bytes, stream);
        try {
            Segment segment = frozen.holding(address).orElseThrow();
            // Other work must not see the second mapping for longer than it has to.
            stream.enqueue(List.of(values), List.of(), handle -> {}).awaitUninterruptibly();
            segment.write(alias -> {
                Memory target =
                        new PooledMemory(owner, alias + address - segment.address, bytes, null, Generation.LASTING);
                stream.copy(values, new View(target, values.type(), values.layout()))
                        .awaitUninterruptibly();
            });
            return new PooledMemory(owner, address, bytes, null, Generation.LASTING);
        } catch (RuntimeException e) {
            frozen.giveBack(address, bytes, List.of());
            throw e;
        }
    }

    private void reserve() {
        AddressSpace.checkGiven(addresses.start, driver.reserve(addresses.start, AddressSpace.BYTES));
    }

    private void shrinkTo(long bytes) {
        boolean released = true;
        while (released && reservedBytes(0) > bytes) {
            released = all.stream().anyMatch(Segments::releaseOne);
        }
    }

    private void forEach(BiConsumer<Segment, List<FreeRanges.Range>> action) {
        all.forEach(segments -> segments.forEach(action));
    }
}
