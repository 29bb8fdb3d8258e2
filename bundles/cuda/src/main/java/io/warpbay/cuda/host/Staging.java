package io.warpbay.cuda.host;

import io.warpbay.cuda.stream.GpuStream;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.cuda.Gate;
import io.warpbay.internal.device.WorkQueue;
import io.warpbay.internal.device.Workers;
import io.warpbay.internal.memory.Buffers;
import io.warpbay.internal.memory.HostMemory;
import io.warpbay.internal.memory.Memory;
import io.warpbay.internal.memory.View;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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
        inParts(stream, List.of(), List.of(target), target, (slot, bytes, part, first) -> {
            Buffers.copy(
                    part.type(),
                    source,
                    first,
                    Buffers.view(bytes.get(), part.type()),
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
        inParts(stream, List.of(source), List.of(), source, (slot, bytes, part, first) -> {
            stream.copy(part, new View(slot, part.type(), part.layout().compact()));
            Buffers.copy(
                    part.type(),
                    Buffers.view(bytes.get(), part.type()),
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

    /** An interrupt must not leave a copy half done, so one of several parts heeds it only while earlier work runs. */
    private void inParts(GpuStream stream, List<View> read, List<View> written, View view, Transfer transfer) {
        long size = view.layout().size();
        long bytes = size * view.type().bytes();
        Slots slots = bytes <= small.bytes ? small : bytes < HUGE_COPY ? large : huge;
        long each = slots.bytes / view.type().bytes();
        boolean isWhole = size <= each;
        if (!isWhole) {
            gate.run(() -> stream.enqueue(read, written, handle -> {}).await());
        }
        // Each part passes the gate by itself: if the caller held it for a helper, closing would lock both out.
        LongConsumer worker = piece -> gate.run(() -> {
            long first = piece * each;
            long start = view.layout().offset() + first;
            Layout part = Layout.range(start, start + Math.min(each, size - first));
            PinnedPages.Pinned slot = slots.take(stream);
            try {
                transfer.run(
                        slot,
                        isWhole ? slot::bytes : slot::bytesUninterruptibly,
                        new View(view.memory(), view.type(), part),
                        (int) first);
            } finally {
                slots.giveBack(slot);
            }
        });
        workers.forEach(Workers.pieces(size, each), () -> worker);
    }

    private interface Transfer {
        void run(HostMemory slot, Supplier<ByteBuffer> bytes, View part, int first);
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

        PinnedPages.Pinned take(GpuStream stream) {
            PinnedPages.Pinned slot = reuse(stream);
            return slot != null ? slot : pages.allocate(bytes);
        }

        /**
         * A buffer that is still in use goes only to the stream that uses it, so that none waits for another's work.
         */
        private synchronized PinnedPages.@Nullable Pinned reuse(GpuStream stream) {
            List<PinnedPages.Pinned> own = new ArrayList<>();
            for (Iterator<PinnedPages.Pinned> oldest = returned.iterator(); oldest.hasNext(); ) {
                PinnedPages.Pinned slot = oldest.next();
                if (slot.isIdle()) {
                    oldest.remove();
                    return slot;
                }
                if (slot.uses().stream().allMatch(use -> use.stream() == stream || use.isReached())) {
                    own.add(slot);
                }
            }
            return own.size() >= mostInFlight && returned.remove(own.get(0)) ? own.get(0) : null;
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
