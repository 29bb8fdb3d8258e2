package io.warpbay.arrow;

import java.util.HashSet;
import java.util.Set;
import org.apache.arrow.memory.AllocationManager;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.ReferenceManager;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.memory.util.MemoryUtil;

/** The memory for reading one file. Arrow's reader leaks buffers if that is damaged, so closing this frees them all. */
final class FileMemory implements AllocationManager.Factory, AutoCloseable {
    private final Set<Long> addresses = new HashSet<>();
    private final ArrowBuf empty = new ArrowBuf(ReferenceManager.NO_OP, null, 0, allocate(1));

    /** Returns an allocator on this memory, which needs no closing. */
    BufferAllocator allocator(long limit) {
        return new RootAllocator(RootAllocator.configBuilder()
                .allocationManagerFactory(this)
                .maxAllocation(limit)
                .build());
    }

    @Override
    public AllocationManager create(BufferAllocator allocator, long size) {
        long address = allocate(Math.max(1, size));
        return new AllocationManager(allocator) {
            @Override
            public long getSize() {
                return size;
            }

            @Override
            protected long memoryAddress() {
                return address;
            }

            @Override
            protected void release0() {
                if (addresses.remove(address)) {
                    MemoryUtil.freeMemory(address);
                }
            }
        };
    }

    @Override
    public ArrowBuf empty() {
        return empty;
    }

    @Override
    public void close() {
        addresses.forEach(MemoryUtil::freeMemory);
        addresses.clear();
    }

    private long allocate(long bytes) {
        long address = MemoryUtil.allocateMemory(bytes);
        addresses.add(address);
        return address;
    }
}
