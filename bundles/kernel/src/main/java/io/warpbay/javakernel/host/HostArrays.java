package io.warpbay.javakernel.host;

import io.warpbay.internal.backend.Buffers;
import io.warpbay.internal.backend.HeapMemory;
import io.warpbay.internal.backend.Lease;
import io.warpbay.internal.backend.Memory;
import io.warpbay.internal.backend.View;
import java.nio.Buffer;
import java.util.HashMap;
import java.util.Map;

/** The Java arrays that stand for views during one launch: a view's own if it is a whole one, and else a copy. */
final class HostArrays {
    private final Lease lease;
    private final Map<Span, Buffer> copies = new HashMap<>();

    HostArrays(Lease lease) {
        this.lease = lease;
    }

    Object of(View view) {
        int size = (int) view.layout().size();
        if (view.memory() instanceof HeapMemory heap
                && heap.buffer().hasArray()
                && heap.buffer().capacity() == size) {
            return heap.buffer().array();
        }
        if (size == 0) {
            return Buffers.allocate(view.type(), 0).array();
        }
        return copies.computeIfAbsent(new Span(view), unused -> {
                    Buffer copy = Buffers.allocate(view.type(), size);
                    lease.queue().download(view, copy);
                    return copy;
                })
                .array();
    }

    void writeBack() {
        for (View view : lease.written()) {
            Buffer copy = copies.get(new Span(view));
            if (copy != null) {
                lease.queue().upload(copy, view);
            }
        }
    }

    private record Span(Memory memory, long offset, long size) {
        Span(View view) {
            this(view.memory(), view.layout().offset(), view.layout().size());
        }
    }
}
