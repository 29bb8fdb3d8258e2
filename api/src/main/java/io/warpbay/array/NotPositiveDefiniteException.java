package io.warpbay.array;

/** A matrix has no Cholesky factor. */
public final class NotPositiveDefiniteException extends LinearAlgebraException {
    private static final long serialVersionUID = 1;

    /** Creates an exception for the matrix at a position of its stack, counted in row-major order. */
    public NotPositiveDefiniteException(long matrix) {
        super("Matrix " + matrix + " of the stack is not positive definite. Add to its diagonal, or use lu or eigh.");
    }
}
