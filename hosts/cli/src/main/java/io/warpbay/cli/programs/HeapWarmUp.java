package io.warpbay.cli.programs;

/** Brings the heap into the state that a running program's is in, where no page is touched for the first time. */
public final class HeapWarmUp {
    private static final int PAGE = 4096;

    private static long touchedBytes;

    private HeapWarmUp() {}

    /**
     * Allocates through all of it, and again if the collector grows it meanwhile. A first touch can cost more than a
     * small call.
     */
    public static synchronized void touch() {
        byte[][] latest = new byte[2][];
        while (touchedBytes < Runtime.getRuntime().totalMemory()) {
            touchedBytes = Runtime.getRuntime().totalMemory();
            for (long page = 0; page < touchedBytes / PAGE; page++) {
                latest[(int) (page % 2)] = new byte[PAGE];
            }
        }
    }
}
