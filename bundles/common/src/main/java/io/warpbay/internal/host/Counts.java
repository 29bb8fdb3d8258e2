package io.warpbay.internal.host;

import static java.util.Objects.requireNonNull;

import io.warpbay.report.Count;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** The counts of one framework, since each has its own copy of this class. */
public final class Counts {
    private static final Map<Count, LongAdder> COUNTS = new EnumMap<>(Count.class);

    static {
        Stream.of(Count.values()).forEach(what -> COUNTS.put(what, new LongAdder()));
    }

    private Counts() {}

    /** Notes that something has happened once more. */
    public static void add(Count what) {
        requireNonNull(COUNTS.get(what)).increment();
    }

    /** Returns how often it has. */
    public static long of(Count what) {
        return requireNonNull(COUNTS.get(what)).sum();
    }
}
