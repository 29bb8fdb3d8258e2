package io.warpbay.cpu.device;

import io.warpbay.array.DType;
import io.warpbay.internal.memory.Buffers;
import java.lang.ref.WeakReference;
import java.nio.Buffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Large freed buffers, until the next garbage collection takes them as it would have anyway. A new one would be cleared
 * by one core while the others wait, and lie in no cache.
 */
final class SpareBuffers {
    private static final long LEAST_BYTES = 64 << 10;

    /** In case no collection comes. */
    private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 8;

    private WeakReference<@Nullable Map<Size, Deque<Buffer>>> spare = new WeakReference<>(null);
    private long bytes;

    /** Returns a buffer with any contents. */
    Buffer take(DType type, int elements) {
        Size size = new Size(type, elements);
        Buffer buffer = size.bytes() < LEAST_BYTES ? null : poll(size);
        return buffer == null ? Buffers.allocate(type, elements) : buffer;
    }

    /** Takes back what {@link #take} gave. */
    void give(DType type, int elements, Buffer buffer) {
        Size size = new Size(type, elements);
        if (size.bytes() >= LEAST_BYTES && size.bytes() <= MOST_BYTES) {
            push(size, buffer);
        }
    }

    private synchronized @Nullable Buffer poll(Size size) {
        Map<Size, Deque<Buffer>> all = spare.get();
        Deque<Buffer> alike = all == null ? null : all.get(size);
        Buffer buffer = alike == null ? null : alike.poll();
        bytes -= buffer == null ? 0 : size.bytes();
        return buffer;
    }

    private synchronized void push(Size size, Buffer buffer) {
        Map<Size, Deque<Buffer>> all = spare.get();
        if (all == null || bytes + size.bytes() > MOST_BYTES) {
            all = new HashMap<>();
            spare = new WeakReference<>(all);
            bytes = 0;
        }
        all.computeIfAbsent(size, unused -> new ArrayDeque<>()).push(buffer);
        bytes += size.bytes();
    }

    private record Size(DType type, int elements) {
        long bytes() {
            return (long) elements * type.bytes();
        }
    }
}
