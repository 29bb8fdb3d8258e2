package io.warpbay.cuda.memory;

import io.warpbay.cuda.stream.GpuStream;
import io.warpbay.internal.backend.Buffers;
import io.warpbay.internal.backend.HostMemory;
import io.warpbay.internal.backend.Layout;
import io.warpbay.internal.backend.Memory;
import io.warpbay.internal.backend.View;
import io.warpbay.internal.backend.WorkQueue;
import io.warpbay.internal.backend.Workers;
import io.warpbay.internal.cuda.Gate;
import java.nio.Buffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.LongConsumer;

/** Copies between the program's buffers and a GPU, through page-locked ones that are reused. */
public final class Staging {
    /** One thread of a server moves 3 to 10 GB/s through the host's memory, and a bus about 40. */
    private static final int MOST_THREADS = 14;

    private static final long HUGE_COPY = 128 << 20;

    private final Gate gate;
    private final Workers workers;
    private final Slots small;
    private final Slots large;

    /** Larger than a core's own cache, from which the bus reads slowly. */
    private final Slots huge;

    /** Starts without any buffer or thread. */
    public Staging(PinnedPages pages, Gate gate) {
        this.gate = gate;
        workers = new Workers(
                "warpbay-copy", Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors()));
        small = new Slots(pages, 64 << 10, 64);
        large = new Slots(pages, 2 << 20, workers.count() + 1);
        huge = new Slots(pages, 4 << 20, workers.count() + 1);
    }

    /** Implements {@link WorkQueue#upload}. Some threads fill buffers while others are on the bus. */
    public void upload(GpuStream stream, Buffer source, View target) {
        inParts(target, (slot, part, first) -> {
            Buffers.copy(
                    part.type(),
                    source,
                    first,
                    Buffers.view(slot.bytes(), part.type()),
                    0,
                    part.layout().size());
            stream.copy(new View(slot, part.type(), part.layout().compact()), part);
            if (part.layout().size() < target.layout().size()) {
                // Otherwise, waiting for this buffer would wait for the later ones too.
                stream.markEnd();
            }
        });
    }

    /** Implements {@link WorkQueue#download}. */
    public void download(GpuStream stream, View source, Buffer target) {
        inParts(source, (slot, part, first) -> {
            stream.copy(part, new View(slot, part.type(), part.layout().compact()));
            Buffers.copy(
                    part.type(),
                    Buffers.view(slot.bytes(), part.type()),
                    0,
                    target,
                    first,
                    part.layout().size());
        });
    }

    /** Lets the threads end. */
    public void close() {
        workers.close();
    }

    /** Frees the buffers that are not in use. */
    public void trim() {
        small.clear().forEach(Memory::free);
        large.clear().forEach(Memory::free);
        huge.clear().forEach(Memory::free);
    }

    private void inParts(View view, Transfer transfer) {
        long size = view.layout().size();
        long bytes = size * view.type().bytes();
        Slots slots = bytes <= small.bytes ? small : bytes < HUGE_COPY ? large : huge;
        long each = slots.bytes / view.type().bytes();
        // Each part passes the gate by itself: if the caller held it for a helper, closing would lock both out.
        LongConsumer worker = piece -> gate.run(() -> {
            long first = piece * each;
            long start = view.layout().offset() + first;
            Layout part = Layout.range(start, start + Math.min(each, size - first));
            PinnedPages.Pinned slot = slots.take();
            try {
                transfer.run(slot, new View(view.memory(), view.type(), part), (int) first);
            } finally {
                slots.giveBack(slot);
            }
        });
        workers.forEach(Workers.pieces(size, each), () -> worker);
    }

    private interface Transfer {
        void run(HostMemory slot, View part, int first);
    }

    /** Buffers of one size, the longest unused first. */
    private static final class Slots {
        final int bytes;
        private final PinnedPages pages;
        private final int mostInFlight;
        private final Deque<PinnedPages.Pinned> returned = new ArrayDeque<>();

        Slots(PinnedPages pages, int bytes, int mostInFlight) {
            this.pages = pages;
            this.bytes = bytes;
            this.mostInFlight = mostInFlight;
        }

        synchronized PinnedPages.Pinned take() {
            for (PinnedPages.Pinned slot : returned) {
                if (slot.isIdle()) {
                    returned.remove(slot);
                    return slot;
                }
            }
            return returned.size() >= mostInFlight ? returned.remove() : pages.allocate(bytes);
        }

        synchronized void giveBack(PinnedPages.Pinned slot) {
            returned.add(slot);
        }

        synchronized List<PinnedPages.Pinned> clear() {
            List<PinnedPages.Pinned> all = List.copyOf(returned);
            returned.clear();
            return all;
        }
    }
}
