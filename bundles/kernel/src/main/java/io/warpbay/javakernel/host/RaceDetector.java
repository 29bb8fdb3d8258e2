package io.warpbay.javakernel.host;

import io.warpbay.WarpbayException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds two threads' accesses to one element, of which at least one writes, with no barrier between. It hears of each
 * from a copy of the kernel, whose blocks run one after the other. Its monitor is held for a whole launch.
 */
public final class RaceDetector {
    // An access is stamped with its phase, which ends at a barrier or with the block, its thread and its place.
    private static final int PLACE_BITS = 18;
    private static final int THREAD_BITS = 10;

    private final List<String> places = new ArrayList<>();
    private final IdentityHashMap<Object, Watched> arrays = new IdentityHashMap<>();
    private final List<Object> shared = new ArrayList<>();
    private long phase;
    private long firstPhaseOfBlock;
    private long block;
    private int thread;
    private int place;

    /** Returns the number under which the copy names a file and a line. */
    public int numberOf(String line) {
        places.add(line);
        return places.size() - 1;
    }

    /** Called by the copy before an access. */
    public void at(int number) {
        place = number;
    }

    /** Called by the copy. */
    public static void read(Object array, int index, RaceDetector detector) {
        detector.note(array, index, Access.READ);
    }

    /** Called by the copy. */
    public static void write(Object array, int index, RaceDetector detector) {
        detector.note(array, index, Access.WRITE);
    }

    void atomic(Object array, int index) {
        note(array, index, Access.ATOMIC);
    }

    void watch(Object array, int argument) {
        arrays.putIfAbsent(array, new Watched("argument " + argument, Array.getLength(array)));
    }

    void watchShared(Object array) {
        shared.add(array);
        arrays.put(array, new Watched("shared array " + shared.size(), Array.getLength(array)));
    }

    void beginBlock(long number) {
        shared.forEach(arrays::remove);
        shared.clear();
        block = number;
        firstPhaseOfBlock = ++phase;
    }

    void passBarrier() {
        phase++;
    }

    void switchTo(int number) {
        thread = number;
    }

    void endLaunch() {
        arrays.clear();
        shared.clear();
        phase = 0;
    }

    private void note(Object array, int index, Access access) {
        Watched watched = arrays.get(array);
        if (watched == null || index < 0 || index >= watched.length) {
            return;
        }
        watched.stamps.forEach((earlier, stamps) -> {
            if ((earlier != access || access == Access.WRITE) && isUnordered(stamps[index])) {
                throw report(watched, index, access, earlier, stamps[index]);
            }
        });
        long[] stamps = watched.stamps.computeIfAbsent(access, unused -> new long[watched.length]);
        // Another thread's stamp is kept for as long as it can race.
        if (!isUnordered(stamps[index])) {
            stamps[index] = (((phase << THREAD_BITS) | thread) << PLACE_BITS) | place;
        }
    }

    private boolean isUnordered(long stamp) {
        return stamp != 0
                && (phaseOf(stamp) < firstPhaseOfBlock || (phaseOf(stamp) == phase && threadOf(stamp) != thread));
    }

    private WarpbayException report(Watched array, int index, Access access, Access earlier, long stamp) {
        boolean inBlock = phaseOf(stamp) == phase;
        return new WarpbayException("There is a race on element " + index + " of " + array.name + ": thread " + thread
                + " of block " + block + " " + access.verb + " it at " + places.get(place)
                + ", and thread " + threadOf(stamp) + (inBlock ? " " : " of another block ") + earlier.verb + " it at "
                + places.get((int) (stamp & ((1 << PLACE_BITS) - 1))) + ". "
                + (inBlock
                        ? "Put a barrier between them, or use atomics for both."
                        : "No barrier orders two blocks; use atomics for both, or two launches."));
    }

    private static long phaseOf(long stamp) {
        return stamp >>> (THREAD_BITS + PLACE_BITS);
    }

    private static int threadOf(long stamp) {
        return (int) (stamp >>> PLACE_BITS) & ((1 << THREAD_BITS) - 1);
    }

    private enum Access {
        READ("reads"),
        WRITE("writes"),
        ATOMIC("atomically changes");

        final String verb;

        Access(String verb) {
            this.verb = verb;
        }
    }

    /** For each kind of access that has occurred, a stamp for each element. */
    private record Watched(String name, int length, Map<Access, long[]> stamps) {
        Watched(String name, int length) {
            this(name, length, new EnumMap<>(Access.class));
        }
    }
}
