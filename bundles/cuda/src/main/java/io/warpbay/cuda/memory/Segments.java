package io.warpbay.cuda.memory;

import io.warpbay.cuda.stream.GpuStream;
import io.warpbay.cuda.stream.StreamPosition;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.LongFunction;

/**
 * The segments for one kind of block, and what is free in them. Its monitor guards both; streams are asked under it.
 */
final class Segments {
    private final LongFunction<Segment> maker;
    private final NavigableMap<Long, Segment> all = new TreeMap<>();
    private final FreeRanges free = new FreeRanges();

    /** Takes what makes a segment for a block of some size. */
    Segments(LongFunction<Segment> maker) {
        this.maker = maker;
    }

    /** Returns the address of a block that no work uses but earlier work of a stream. */
    long take(long bytes, GpuStream stream) {
        synchronized (this) {
            OptionalLong found = free.take(
                    bytes, range -> range.uses().stream().allMatch(use -> use.stream() == stream || use.isReached()));
            if (found.isPresent()) {
                return found.getAsLong();
            }
        }
        Segment segment = maker.apply(bytes);
        synchronized (this) {
            all.put(segment.address, segment);
            if (segment.bytes > bytes) {
                free.add(segment.address + bytes, segment.bytes - bytes, List.of());
            }
        }
        return segment.address;
    }

    /** Takes a block back if it is from here, and tells whether it is. */
    synchronized boolean giveBack(long address, long bytes, List<StreamPosition> uses) {
        boolean own = holding(address).isPresent();
        if (own) {
            free.add(address, bytes, uses);
        }
        return own;
    }

    synchronized Optional<Segment> holding(long address) {
        return Optional.ofNullable(all.floorEntry(address))
                .map(Map.Entry::getValue)
                .filter(segment -> address < segment.address + segment.bytes);
    }

    synchronized long reservedBytes() {
        return all.values().stream().mapToLong(segment -> segment.bytes).sum();
    }

    /** Frees a segment that nothing uses, and tells whether there was one. */
    boolean releaseOne() {
        Optional<Segment> unused;
        synchronized (this) {
            unused = all.values().stream()
                    .filter(segment -> free.takeExactly(
                            segment.address,
                            segment.bytes,
                            range -> range.uses().stream().allMatch(StreamPosition::isReached)))
                    .findFirst();
            unused.ifPresent(segment -> all.remove(segment.address));
        }
        unused.ifPresent(Segment::destroy);
        return unused.isPresent();
    }

    /** Gives each segment with its parts that are in use. The device's gate is paused or closing. */
    synchronized void forEach(BiConsumer<Segment, List<FreeRanges.Range>> action) {
        all.values().forEach(segment -> action.accept(segment, free.takenWithin(segment.address, segment.bytes)));
    }
}
