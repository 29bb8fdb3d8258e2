package io.warpbay.cuda.memory;

import io.warpbay.cuda.stream.GpuStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Small freed blocks, kept by stream and size so that reusing one takes no native call. */
final class Shelves {
    static final long LARGEST_BLOCK = 1 << 20;
    private static final long CAPACITY = 32 << 20;

    private final Map<GpuStream, Map<Long, Deque<PooledMemory>>> blocks = new HashMap<>();
    private long bytes;

    synchronized @Nullable PooledMemory take(GpuStream stream, long size) {
        Deque<PooledMemory> shelf = blocks.getOrDefault(stream, Map.of()).get(size);
        PooledMemory block = shelf == null ? null : shelf.poll();
        bytes -= block == null ? 0 : size;
        return block;
    }

    /** Keeps a block. When they are full it returns all the others, whose sizes may have gone out of use. */
    synchronized List<PooledMemory> put(GpuStream stream, PooledMemory block) {
        List<PooledMemory> evicted = bytes + block.bytes > CAPACITY ? clear() : List.of();
        blocks.computeIfAbsent(stream, unused -> new HashMap<>())
                .computeIfAbsent(block.bytes, unused -> new ArrayDeque<>())
                .push(block);
        bytes += block.bytes;
        return evicted;
    }

    synchronized List<PooledMemory> clear() {
        List<PooledMemory> all = blocks.values().stream()
                .flatMap(sizes -> sizes.values().stream())
                .flatMap(Deque::stream)
                .toList();
        blocks.clear();
        bytes = 0;
        return all;
    }
}
