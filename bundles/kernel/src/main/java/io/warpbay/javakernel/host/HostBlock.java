package io.warpbay.javakernel.host;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.function.Supplier;

/** What the threads of one block have in common. */
final class HostBlock {
    static final int WARP = 32;

    final long number;

    private final List<Object> shared = new ArrayList<>();
    private final Phaser all;
    private final Phaser[] warps;
    private final long[] offered;

    /** Makes a block in which so many threads wait for each other. */
    HostBlock(long number, int waiting) {
        this.number = number;
        all = new Phaser(waiting);
        warps = new Phaser[(waiting + WARP - 1) / WARP];
        Arrays.setAll(warps, warp -> new Phaser(Math.min(WARP, waiting - warp * WARP)));
        offered = new long[warps.length * WARP];
    }

    /** Returns the array that each thread asks for as its first, its second and so on. */
    synchronized Object shared(int ordinal, Supplier<Object> array) {
        if (ordinal == shared.size()) {
            shared.add(array.get());
        }
        return shared.get(ordinal);
    }

    void barrier() {
        all.arriveAndAwaitAdvance();
    }

    long shuffle(int thread, long value, int lane) {
        Phaser warp = warps[thread / WARP];
        offered[thread] = value;
        warp.arriveAndAwaitAdvance();
        long taken = offered[thread / WARP * WARP + (lane & (WARP - 1))];
        warp.arriveAndAwaitAdvance();
        return taken;
    }

    void leave(int thread) {
        warps[thread / WARP].arriveAndDeregister();
        all.arriveAndDeregister();
    }
}
