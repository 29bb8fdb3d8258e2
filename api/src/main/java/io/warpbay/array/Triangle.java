package io.warpbay.array;

/** One half of a matrix, with the diagonal. */
public enum Triangle {
    /** The diagonal and what lies below it. */
    LOWER,
    /** The diagonal and what lies above it. */
    UPPER
}
