package io.warpbay.cuda.host;

import io.warpbay.cuda.stream.Generation;
import io.warpbay.cuda.stream.OrderedMemory;
import io.warpbay.cuda.stream.StreamPosition;
import io.warpbay.cuda.stream.Streams;
import io.warpbay.device.Event;
import io.warpbay.internal.cuda.Gate;
import io.warpbay.internal.memory.FaultFlag;
import io.warpbay.internal.memory.Memory;
import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The {@link FaultFlag}s of a GPU. They lie in page-locked host memory, which a kernel touches only when it fails, so a
 * check costs neither a clearing nor a copy.
 */
public final class FaultFlags {
    private static final int PAGE_BYTES = 64 << 10;

    private final PinnedPages pages;
    private final Gate gate;
    private final Streams streams;
    private final Function<@Nullable StreamPosition, Event> events;

    /** Guarded by its own monitor. */
    private final Deque<Word> free = new ArrayDeque<>();

    private final Queue<PinnedPages.Pinned> taken = new ConcurrentLinkedQueue<>();

    /** Starts without any memory. {@code events} gives the event for a point, or a passed one for none. */
    public FaultFlags(PinnedPages pages, Gate gate, Streams streams, Function<@Nullable StreamPosition, Event> events) {
        this.pages = pages;
        this.gate = gate;
        this.streams = streams;
        this.events = events;
    }

    /** Returns a flag that is zero. */
    public FaultFlag next() {
        gate.checkOpen();
        while (true) {
            synchronized (free) {
                if (!free.isEmpty()) {
                    return new Flag(free.pop());
                }
            }
            gate.run(this::addPage);
        }
    }

    /** Frees all words, which a faulty kernel may have written. The flags that have one are lost. */
    public void discard() {
        synchronized (free) {
            free.clear();
        }
        taken.forEach(Memory::free);
        taken.clear();
    }

    private void addPage() {
        PinnedPages.Pinned page = pages.allocate(PAGE_BYTES);
        taken.add(page);
        LongBuffer words = page.bytes().asLongBuffer();
        synchronized (free) {
            for (int i = 0; i < words.capacity(); i++) {
                free.add(new Word(words, i, page.address() + (long) i * Long.BYTES, streams.generation()));
            }
        }
    }

    private record Word(LongBuffer page, int index, long address, Generation generation) {}

    /** One that is lost tells of no fault, since all that was computed with it is lost too. */
    private final class Flag extends OrderedMemory implements FaultFlag {
        private final Word word;

        Flag(Word word) {
            super(word.address, null, word.generation);
            this.word = word;
        }

        @Override
        public Event written() {
            return events.apply(isLost() ? null : onlyUse());
        }

        @Override
        public long take() {
            synchronized (free) {
                if (isLost()) {
                    return 0;
                }
                long value = word.page.get(word.index);
                word.page.put(word.index, 0);
                free.push(word);
                return value;
            }
        }
    }
}
