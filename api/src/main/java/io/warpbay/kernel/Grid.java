package io.warpbay.kernel;

/**
 * The threads of one kernel launch. A grid without blocks launches nothing.
 *
 * @param blocks the blocks of the grid
 * @param threads the threads of each block
 * @param sharedBytes the dynamic shared memory of each block
 */
public record Grid(Dim3 blocks, Dim3 threads, int sharedBytes) {

    /** Refuses a block without threads and a negative size of shared memory. */
    public Grid {
        if (threads.x() == 0 || threads.y() == 0 || threads.z() == 0 || sharedBytes < 0) {
            throw new IllegalArgumentException(
                    "A block needs at least one thread and no negative amount of shared memory, but has " + threads
                            + " and " + sharedBytes + " bytes");
        }
    }

    /** Returns a 1-d grid. */
    public static Grid of(int blocks, int threads) {
        return new Grid(new Dim3(blocks, 1, 1), new Dim3(threads, 1, 1), 0);
    }

    /** Returns a 1-d grid with at least one thread for each element, in blocks of so many threads. */
    public static Grid covering(long elements, int threads) {
        if (elements < 0 || elements > (long) Integer.MAX_VALUE * threads) {
            throw new IllegalArgumentException("No grid has one thread for each of " + elements + " elements");
        }
        return of((int) ((elements + threads - 1) / Math.max(1, threads)), threads);
    }

    /** Returns this grid with dynamic shared memory. */
    public Grid withSharedBytes(int bytes) {
        return new Grid(blocks, threads, bytes);
    }

    /** A size in three dimensions. */
    public record Dim3(int x, int y, int z) {
        /** Refuses a negative size. */
        public Dim3 {
            if (x < 0 || y < 0 || z < 0) {
                throw new IllegalArgumentException("A size cannot be negative: " + x + " x " + y + " x " + z);
            }
        }
    }
}
