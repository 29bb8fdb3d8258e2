package io.warpbay.cuda.stream;

import io.warpbay.internal.memory.Memory;
import io.warpbay.internal.memory.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Memory that knows who last wrote it, and who has read it since. The array graph sees to it that nobody enqueues a
 * write while another thread enqueues any use.
 */
public abstract class OrderedMemory implements Memory {
    private final long address;
    private final Generation generation;
    private @Nullable StreamPosition write;
    /** The latest read on the stream that read first. Only that stream replaces it, and so needs no monitor. */
    private @Nullable StreamPosition read;

    /** At most one for each further stream. */
    private List<StreamPosition> furtherReads = List.of();

    /** Takes memory at a device address, which may be used from {@code allocated} on. */
    protected OrderedMemory(long address, @Nullable StreamPosition allocated) {
        this(address, allocated, Generation.LASTING);
    }

    /** The same for memory that a fault loses. */
    protected OrderedMemory(long address, @Nullable StreamPosition allocated, Generation generation) {
        this.generation = generation;
        this.address = address;
        this.write = allocated;
    }

    /** Returns the device address of a view's first element; for a view of no memory, its position. */
    public static long addressOf(View view) {
        return view.memory() instanceof OrderedMemory memory
                ? memory.address + view.layout().offset() * view.type().bytes()
                : view.layout().offset()
                        * (view.memory() == Memory.NONE ? 1 : view.type().bytes());
    }

    /** Returns the device address. */
    public final long address() {
        return address;
    }

    @Override
    public final boolean isLost() {
        return generation.isLost();
    }

    /** Tells whether no fault can lose it. */
    public final boolean isLasting() {
        return generation == Generation.LASTING;
    }

    /** Throws if a fault has lost its values. */
    public final void checkNotLost() {
        generation.check("An array");
    }

    /** Returns the last write and the reads since. */
    public final synchronized List<StreamPosition> uses() {
        List<StreamPosition> uses = new ArrayList<>(furtherReads);
        Stream.of(read, write).filter(Objects::nonNull).forEach(uses::add);
        return uses;
    }

    /** Returns the point at which memory is done with that has been given to one piece of work at most. */
    public final synchronized @Nullable StreamPosition onlyUse() {
        return read != null ? read : write;
    }

    /** Returns the stream that last wrote this memory, unless another may still be reading it. */
    public final @Nullable GpuStream soleUser() {
        StreamPosition last = write;
        if (last == null || mayOutlast(read, last.stream())) {
            return null;
        }
        List<StreamPosition> further = furtherReads;
        for (int i = 0; i < further.size(); i++) {
            if (mayOutlast(further.get(i), last.stream())) {
                return null;
            }
        }
        return last.stream();
    }

    final @Nullable StreamPosition lastWrite() {
        return write;
    }

    final void readAt(StreamPosition position) {
        StreamPosition first = read;
        if (first != null && first.stream() == position.stream()) {
            read = position;
        } else {
            addRead(position);
        }
    }

    final void writtenAt(StreamPosition position) {
        write = position;
        read = null;
        if (!furtherReads.isEmpty()) {
            furtherReads = List.of();
        }
    }

    private synchronized void addRead(StreamPosition position) {
        if (read == null) {
            read = position;
        } else {
            furtherReads = Stream.concat(
                            furtherReads.stream().filter(each -> each.stream() != position.stream()),
                            Stream.of(position))
                    .toList();
        }
    }

    private static boolean mayOutlast(@Nullable StreamPosition use, GpuStream stream) {
        return use != null && use.stream() != stream && !use.isKnownReached();
    }
}
