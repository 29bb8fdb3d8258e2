package io.warpbay.cuda.memory;

import static java.util.Objects.requireNonNull;

import io.warpbay.cuda.stream.GpuStream;
import io.warpbay.cuda.stream.StreamPosition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Ranges of addresses that are free, and the work that may still use each. Its owner guards it. */
final class FreeRanges {
    private final NavigableMap<Long, Range> byStart = new TreeMap<>();
    private final NavigableSet<Range> bySize =
            new TreeSet<>(Comparator.comparingLong(Range::bytes).thenComparingLong(Range::start));

    /** Adds a range, and joins it with its neighbours. */
    void add(long start, long bytes, List<StreamPosition> uses) {
        Range joined = new Range(start, bytes, uses);
        Map.Entry<Long, Range> before = byStart.lowerEntry(start);
        if (before != null && before.getValue().end() == start) {
            joined = remove(before.getValue()).followedBy(joined);
        }
        Range after = byStart.get(joined.end());
        insert(after == null ? joined : joined.followedBy(remove(after)));
    }

    /** Takes the start of the smallest range that is large enough and that {@code usable} accepts. */
    OptionalLong take(long bytes, Predicate<Range> usable) {
        for (Range range : bySize.tailSet(new Range(Long.MIN_VALUE, bytes, List.of()))) {
            if (usable.test(range)) {
                remove(range);
                if (range.bytes > bytes) {
                    insert(new Range(range.start + bytes, range.bytes - bytes, range.uses));
                }
                return OptionalLong.of(range.start);
            }
        }
        return OptionalLong.empty();
    }

    /** Takes a range that has just these bounds, if there is one and {@code usable} accepts it. */
    boolean takeExactly(long start, long bytes, Predicate<Range> usable) {
        Range range = byStart.get(start);
        boolean takes = range != null && range.bytes == bytes && usable.test(range);
        if (takes) {
            remove(requireNonNull(range));
        }
        return takes;
    }

    /** Returns what is not free between bounds that no range crosses. */
    List<Range> takenWithin(long start, long bytes) {
        List<Range> taken = new ArrayList<>();
        long from = start;
        for (Range free : byStart.subMap(start, start + bytes).values()) {
            taken.add(new Range(from, free.start - from, List.of()));
            from = free.end();
        }
        taken.add(new Range(from, start + bytes - from, List.of()));
        taken.removeIf(range -> range.bytes == 0);
        return taken;
    }

    private void insert(Range range) {
        byStart.put(range.start, range);
        bySize.add(range);
    }

    private Range remove(Range range) {
        byStart.remove(range.start);
        bySize.remove(range);
        return range;
    }

    /** A range, with the last use of any of it on each stream. */
    record Range(long start, long bytes, List<StreamPosition> uses) {
        long end() {
            return start + bytes;
        }

        private Range followedBy(Range next) {
            Map<GpuStream, StreamPosition> latest = new HashMap<>();
            Stream.concat(uses.stream(), next.uses.stream())
                    .filter(use -> !use.isKnownReached())
                    .forEach(use -> latest.merge(use.stream(), use, (a, b) -> a.count() > b.count() ? a : b));
            return new Range(start, bytes + next.bytes, List.copyOf(latest.values()));
        }
    }
}
