package io.warpbay.cpu;

import io.warpbay.internal.backend.Buffers;
import io.warpbay.internal.backend.HeapMemory;
import io.warpbay.internal.backend.HostMemory;
import io.warpbay.internal.backend.View;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.atomic.AtomicLong;

/** A buffer, counted as in use until it is freed. */
sealed class CpuMemory implements HeapMemory {
    private final Buffer buffer;
    private final long bytes;
    private final AtomicLong usedBytes;

    CpuMemory(Buffer buffer, long bytes, AtomicLong usedBytes) {
        this.buffer = buffer;
        this.bytes = bytes;
        this.usedBytes = usedBytes;
        usedBytes.addAndGet(bytes);
    }

    /** Returns all of a view's memory, in a buffer for its type. */
    static Buffer bufferOf(View view) {
        return view.memory() instanceof Shared shared
                ? Buffers.view(shared.bytes(), view.type())
                : ((CpuMemory) view.memory()).buffer;
    }

    @Override
    public Buffer buffer() {
        return buffer;
    }

    @Override
    public void free() {
        usedBytes.addAndGet(-bytes);
    }

    /** Bytes that the program can reach too. */
    static final class Shared extends CpuMemory implements HostMemory {
        private final ByteBuffer whole;

        Shared(ByteBuffer whole, AtomicLong usedBytes) {
            super(whole, whole.capacity(), usedBytes);
            this.whole = whole;
        }

        @Override
        public ByteBuffer bytes() {
            return whole.duplicate().order(ByteOrder.nativeOrder());
        }
    }
}
