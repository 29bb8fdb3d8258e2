package io.warpbay.engine.graph;

import io.warpbay.internal.compiler.graph.Signature;
import io.warpbay.internal.compiler.kernel.Schedule;
import io.warpbay.internal.compiler.schedule.Costs;
import io.warpbay.internal.compiler.schedule.Scheduler;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * The schedules of the graphs that a device has computed, so that a warm call plans nothing. Any thread may call it.
 */
final class Schedules {
    /** Of all signatures together: some thousands of ordinary graphs, in about 10 MB. */
    private static final int MOST_WORDS = 1 << 17;

    private final Costs costs;
    private final Map<Signature, Entry> known = new ConcurrentHashMap<>();
    private final AtomicInteger words = new AtomicInteger();

    Schedules(Costs costs) {
        this.costs = costs;
    }

    /** Returns a signature's schedule, and tells {@code ifNew} of it if it had to be made. */
    Entry of(Signature signature, Consumer<Schedule> ifNew) {
        Entry entry = known.get(signature);
        if (entry == null) {
            entry = new Entry(Scheduler.schedule(signature, costs), ConcurrentHashMap.newKeySet());
            // Planning again costs microseconds, so the cache needs no order of eviction.
            if (words.addAndGet(signature.length()) > MOST_WORDS) {
                known.clear();
                words.set(signature.length());
            }
            known.put(signature.copy(), entry);
            ifNew.accept(entry.schedule);
        }
        return entry;
    }

    /** A schedule, and those of its buffers whose values a program has needed again after a run had freed them. */
    record Entry(Schedule schedule, Set<Integer> neededLater) {}
}
