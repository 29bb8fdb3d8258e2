package io.warpbay.internal.math;

/**
 * The generator Philox2x32-10 of Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3", 2011.
 */
public final class Philox {
    private Philox() {}

    /** Returns the bits for a counter under a key. */
    public static long bits(long counter, int key) {
        int low = (int) counter;
        int high = (int) (counter >>> 32);
        for (int round = 0; round < 10; round++) {
            long product = Integer.toUnsignedLong(low) * 0xd256d193L;
            low = (int) (product >>> 32) ^ high ^ (key + round * 0x9e3779b9);
            high = (int) product;
        }
        return ((long) high << 32) | Integer.toUnsignedLong(low);
    }

    /** Returns the counter of a seed's first number. The key is the seed's low half, so this must tell the rest. */
    public static long firstCounter(long seed) {
        return seed * 0x9e3779b97f4a7c15L;
    }
}
