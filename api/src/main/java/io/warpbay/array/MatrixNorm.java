package io.warpbay.array;

/** The norms of a matrix, named after NumPy's {@code ord}. */
public enum MatrixNorm {
    /** The root of the sum of all squared magnitudes. */
    FROBENIUS,
    /** The sum of the singular values. */
    NUCLEAR,
    /** The greatest sum of magnitudes in a column. */
    ONE,
    /** The least sum of magnitudes in a column. */
    MINUS_ONE,
    /** The greatest singular value. */
    TWO,
    /** The least singular value. */
    MINUS_TWO,
    /** The greatest sum of magnitudes in a row. */
    INFINITY,
    /** The least sum of magnitudes in a row. */
    MINUS_INFINITY
}
