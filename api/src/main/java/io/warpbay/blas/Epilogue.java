package io.warpbay.blas;

/** What {@link Blas#linear} does to each value last, in the same kernel. */
public enum Epilogue {
    /** Nothing. */
    NONE,
    /** Negative values become zero. */
    RELU,
    /** The Gaussian error linear unit, approximated through {@code tanh}, to about four digits in any type. */
    GELU
}
