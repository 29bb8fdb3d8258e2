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
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A buffer, counted as in use until it is freed. */
public sealed class CpuMemory implements HeapMemory {
    private static final Logger LOG = LoggerFactory.getLogger(CpuMemory.class);

    private final long bytes;
    private final UsedBytes usedBytes;
    private final Consumer<Buffer> reuse;

    /** Null once it is freed, so that what still refers to this keeps no heap. */
    private volatile @Nullable Buffer buffer;

    /** The bytes of that buffer, once it has left the heap. The monitor guards the move. */
    private volatile @Nullable ByteBuffer moved;

    private volatile boolean frozen;

    /** Gives {@code reuse} the buffer once this is freed, if that is still in the heap. */
    public CpuMemory(Buffer buffer, long bytes, UsedBytes usedBytes, Consumer<Buffer> reuse) {
        this.reuse = reuse;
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

    /** Frozen values move there for good. Whoever is reading them in the heap meanwhile finds the same. */
    @Override
    public synchronized Optional<ByteBuffer> outsideHeap(DType type) {
        if (moved == null && frozen && bytes <= Buffers.MAX_ELEMENTS) {
            try {
                ByteBuffer outside = ByteBuffer.allocateDirect((int) bytes).order(ByteOrder.nativeOrder());
                Buffer elements = Buffers.view(outside, type);
                Buffers.copy(type, elements(type), 0, elements, 0, bytes / type.bytes());
                buffer = elements;
                moved = outside;
            } catch (OutOfMemoryError e) {
                LOG.debug("Handled: a frozen array stays in the heap", e);
                frozen = false;
            }
        }
        return Optional.ofNullable(moved);
    }

    @Override
    public void freeze() {
        frozen = true;
    }

    @Override
    public boolean needsCollection() {
        return moved != null;
    }

    @Override
    public void free() {
        Buffer last = requireNonNull(buffer);
        if (!last.isDirect()) {
            reuse.accept(last);
        }
        buffer = null;
        moved = null;
        usedBytes.add(-bytes);
    }

    /** Bytes that the program can reach too. */
    public static final class Shared extends CpuMemory implements HostMemory {
        public Shared(ByteBuffer whole, UsedBytes usedBytes) {
            super(whole, whole.capacity(), usedBytes, unused -> {});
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
