package io.warpbay.array;

/** A matrix has no inverse, since one of its pivots is exactly zero. */
public final class SingularMatrixException extends LinearAlgebraException {
    private static final long serialVersionUID = 1;

    /** Creates an exception for the matrix at a position of its stack, counted in row-major order. */
    public SingularMatrixException(long matrix) {
        super("Matrix " + matrix + " of the stack is singular. For the nearest solution, use lstsq or pinv.");
    }
}
