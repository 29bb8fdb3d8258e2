package io.warpbay.internal.compiler.graph;

/**
 * The arrays that a {@link FlatGraph} fills. They can serve the next walk once nothing uses the last or its signature.
 * A small call's time goes with the bytes that it allocates, and these would be a fifth of them.
 */
public final class WalkBuffers {
    int[] inputs = new int[4];
    long[] words = new long[32];
    long[] constants = new long[2];
    int[] index = new int[24];
    int[] table = new int[16];
}
