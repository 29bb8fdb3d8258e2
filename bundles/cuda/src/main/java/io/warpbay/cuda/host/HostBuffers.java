package io.warpbay.cuda.host;

import io.warpbay.cuda.stream.OrderedMemory;
import io.warpbay.cuda.stream.StreamPosition;
import io.warpbay.cuda.stream.Streams;
import io.warpbay.internal.cuda.Gate;
import io.warpbay.internal.memory.HostMemory;
import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The page-locked memory of programs' host buffers. Unlocking waits for every running kernel, so the pages of a closed
 * buffer are kept for the next. They are reused only once the collector has found the program's views of them, since
 * such a view must stay ordinary memory.
 */
public final class HostBuffers {
    /** Beyond this, an allocation first unlocks the pages that have been kept longest. */
    private static final long MOST_KEPT_BYTES = 1 << 30;

    private static final byte[] ZEROS = new byte[1 << 14];

    private final PinnedPages pages;

    private final Gate gate;
    private final Streams streams;

    // This object's monitor guards these. No call that can wait is made under it.
    private final Deque<Kept> kept = new ArrayDeque<>();
    private long keptBytes;
    private boolean destroyed;
    private @Nullable Cleaner cleaner;

    /** Starts without any memory. */
    public HostBuffers(PinnedPages pages, Gate gate, Streams streams) {
        this.pages = pages;

        this.gate = gate;
        this.streams = streams;
    }

    /** Returns zeroed memory. The caller holds the gate. */
    public HostMemory allocate(int bytes) {
        PinnedPages.Pinned reused = takeFitting(bytes);
        if (reused == null) {
            shrinkTo(MOST_KEPT_BYTES);
            return new Lent(pages.allocate(bytes), bytes);
        }
        for (long start = 0; start < bytes; start += ZEROS.length) {
            reused.pages.bytes().put((int) start, ZEROS, 0, (int) Math.min(ZEROS.length, bytes - start));
        }
        return new Lent(reused, bytes);
    }

    /** Unlocks all that is kept. The caller holds the gate. */
    public void trim() {
        shrinkTo(0);
    }

    /** Keeps nothing from now on. Unlocking is left to the pages. */
    public synchronized void destroy() {
        destroyed = true;
        kept.forEach(this::leaveToViews);
        kept.clear();
    }

    private synchronized PinnedPages.@Nullable Pinned takeFitting(int bytes) {
        for (Iterator<Kept> latest = kept.descendingIterator(); latest.hasNext(); ) {
            Kept each = latest.next();
            if (each.size() >= bytes && each.size() / 2 <= Math.max(bytes, ZEROS.length) && each.isUnused()) {
                latest.remove();
                keptBytes -= each.size();
                return each.pinned;
            }
        }
        return null;
    }

    private void shrinkTo(long bytes) {
        List<Kept> surplus = new ArrayList<>();
        synchronized (this) {
            while (keptBytes > bytes && !kept.isEmpty()) {
                Kept oldest = kept.remove();
                keptBytes -= oldest.size();
                leaveToViews(oldest);
                surplus.add(oldest);
            }
        }
        try {
            if (!surplus.isEmpty()) {
                streams.awaitEnqueued();
            }
            surplus.forEach(each -> each.uses.forEach(StreamPosition::awaitUninterruptibly));
        } finally {
            surplus.forEach(each -> each.pinned.free());
        }
    }

    private synchronized void keep(Kept closed) {
        if (destroyed) {
            leaveToViews(closed);
        } else {
            kept.add(closed);
            keptBytes += closed.size();
        }
    }

    /** Sees to it that the pages live as long as the program's views of them, even if Warpbay does not. */
    private void leaveToViews(Kept closed) {
        ByteBuffer view = closed.view.get();
        if (view != null) {

            cleaner = Objects.requireNonNullElseGet(cleaner, Cleaner::create);
            cleaner.register(view, closed.pinned.pages.outlastFreeing());
        }
    }

    private record Kept(PinnedPages.Pinned pinned, List<StreamPosition> uses, WeakReference<ByteBuffer> view) {
        int size() {
            return pinned.pages.bytes().capacity();
        }

        boolean isUnused() {
            return view.refersTo(null) && uses.stream().allMatch(StreamPosition::isReached);
        }
    }

    private final class Lent extends OrderedMemory implements HostMemory {
        private final PinnedPages.Pinned pinned;
        private final int size;

        /** What all of the program's views keep reachable, once there is one. */
        private @Nullable ByteBuffer view;

        Lent(PinnedPages.Pinned pinned, int size) {
            super(pinned.address(), null, streams.generation());
            this.pinned = pinned;
            this.size = size;
        }

        @Override
        public ByteBuffer bytes() {
            gate.waitIfOpen(() -> {
                checkNotLost();
                uses().forEach(StreamPosition::await);
            });
            synchronized (this) {
                view = view == null ? pinned.pages.alias() : view;
                return view.slice(0, size).order(ByteOrder.nativeOrder());
            }
        }

        @Override
        public synchronized boolean needsCollection() {
            return view != null;
        }

        @Override
        public void free() {
            Kept closed;
            synchronized (this) {
                closed = new Kept(pinned, uses(), new WeakReference<>(view));
                view = null;
            }
            keep(closed);
        }
    }
}
