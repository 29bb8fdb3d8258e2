package io.warpbay.cpu.loops;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.DType;
import io.warpbay.internal.memory.Buffers;
import io.warpbay.internal.memory.HeapMemory;
import io.warpbay.internal.memory.HostMemory;
import io.warpbay.internal.memory.UsedBytes;
import io.warpbay.internal.memory.View;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** A buffer, counted as in use until it is freed. */
public sealed class CpuMemory implements HeapMemory {
    private final long bytes;
    private final UsedBytes usedBytes;

    /** Null once it is freed, so that what still refers to this keeps no heap. */
    private @Nullable Buffer buffer;

    public CpuMemory(Buffer buffer, long bytes, UsedBytes usedBytes) {
        this.buffer = buffer;
        this.bytes = bytes;
        this.usedBytes = usedBytes;
        usedBytes.add(bytes);
    }

    /** Returns all of a view's memory, in a buffer for its type. */
    public static Buffer bufferOf(View view) {
        return ((HeapMemory) view.memory()).elements(view.type());
    }

    @Override
    public Buffer elements(DType type) {
        return requireNonNull(buffer);
    }

    @Override
    public void free() {
        buffer = null;
        usedBytes.add(-bytes);
    }

    /** Bytes that the program can reach too. */
    public static final class Shared extends CpuMemory implements HostMemory {
        public Shared(ByteBuffer whole, UsedBytes usedBytes) {
            super(whole, whole.capacity(), usedBytes);
        }

        @Override
        public Buffer elements(DType type) {
            return Buffers.view(bytes(), type);
        }

        @Override
        public ByteBuffer bytes() {
            return ((ByteBuffer) super.elements(DType.UINT8)).duplicate().order(ByteOrder.nativeOrder());
        }

        @Override
        public boolean needsCollection() {
            return true;
        }
    }
}
