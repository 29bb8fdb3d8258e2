package io.warpbay.cuda.memory;

import io.warpbay.cuda.stream.Generation;
import io.warpbay.cuda.stream.OrderedMemory;
import io.warpbay.cuda.stream.StreamPosition;
import org.jspecify.annotations.Nullable;

/** A block of device memory. A small one serves many arrays, one after the other. */
final class PooledMemory extends OrderedMemory {
    final long bytes;
    private final MemoryPool owner;

    /** The {@link SmallBlockCache} guard it. */
    @Nullable
    PooledMemory nextFree;

    PooledMemory(
            MemoryPool owner, long address, long bytes, @Nullable StreamPosition allocated, Generation generation) {
        super(address, allocated, generation);
        this.owner = owner;
        this.bytes = bytes;
    }

    @Override
    public void free() {
        owner.free(this);
    }
}
