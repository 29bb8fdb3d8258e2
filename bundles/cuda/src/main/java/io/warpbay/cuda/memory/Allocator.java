package io.warpbay.cuda.memory;

import io.warpbay.array.DType;
import io.warpbay.cuda.driver.Context;
import io.warpbay.cuda.stream.Generation;
import io.warpbay.cuda.stream.GpuStream;
import io.warpbay.cuda.stream.StreamPosition;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.memory.View;
import java.util.List;
import java.util.Objects;

/** Takes memory from the driver, and gives it back. */
interface Allocator {
    /** Returns memory that {@code stream} may use at once. */
    PooledMemory allocate(MemoryPool owner, long bytes, GpuStream stream);

    /** Frees memory once all work on it is done, or returns false if that would wait behind a stalled call. */
    boolean free(PooledMemory memory);

    /** Sets how much it may hold before it gives freed memory back. */
    default void keep(long bytes) {}

    /** Returns what is held of the GPU's memory, given that {@code allocated} bytes are not freed. */
    long reservedBytes(long allocated);

    /** Gives the GPU what has been freed. The streams have been drained. */
    void trim();

    void destroy();

    /** The driver's stream-ordered pool. It is Warpbay's own, so its settings touch no other user of the GPU. */
    final class StreamOrdered implements Allocator {
        private final Context context;
        private final long pool;
        /** Waits for all users of memory that several streams share, so that none of those has to. */
        private final GpuStream reaper;

        StreamOrdered(Context context, GpuStream reaper) {
            this.context = context;
            this.reaper = reaper;
            this.pool = context.createPool();
        }

        @Override
        public PooledMemory allocate(MemoryPool owner, long bytes, GpuStream stream) {
            long[] address = new long[1];
            StreamPosition ready =
                    stream.enqueue(List.of(), List.of(), handle -> address[0] = context.allocate(pool, bytes, handle));
            return new PooledMemory(owner, address[0], bytes, ready, Generation.LASTING);
        }

        @Override
        public boolean free(PooledMemory memory) {
            return Objects.requireNonNullElse(memory.soleUser(), reaper)
                    .enqueueUnlessStalled(
                            List.of(new View(memory, DType.UINT8, Layout.of(memory.bytes))),
                            handle -> context.free(memory.address(), handle));
        }

        @Override
        public void keep(long bytes) {
            context.keep(pool, bytes);
        }

        @Override
        public long reservedBytes(long allocated) {
            return context.reservedBytes(pool);
        }

        @Override
        public void trim() {
            context.trim(pool);
        }

        @Override
        public void destroy() {
            context.destroyPool(pool);
        }
    }

    /** For GPUs without pools, such as some virtual ones. */
    record Synchronous(Context context) implements Allocator {
        @Override
        public PooledMemory allocate(MemoryPool owner, long bytes, GpuStream stream) {
            return new PooledMemory(owner, context.allocateUnpooled(bytes), bytes, null, Generation.LASTING);
        }

        @Override
        public boolean free(PooledMemory memory) {
            memory.uses().forEach(StreamPosition::awaitUninterruptibly);
            context.freeUnpooled(memory.address());
            return true;
        }

        @Override
        public long reservedBytes(long allocated) {
            return allocated;
        }

        @Override
        public void trim() {}

        @Override
        public void destroy() {}
    }
}
