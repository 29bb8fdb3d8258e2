package io.warpbay.internal.math;

import io.warpbay.array.LinearAlgebra;
import io.warpbay.array.LinearAlgebraException;
import io.warpbay.array.NDArray;
import io.warpbay.array.NotPositiveDefiniteException;
import io.warpbay.array.SingularMatrixException;
import java.util.Optional;
import java.util.function.LongFunction;

/**
 * What a device must factor for {@link StackSolver}. Each operand is a temporary of the shape [count, rows, columns],
 * is not empty, has at least single precision, and must not be written. Results go to its scope.
 */
public interface Factorizations {
    /** Solves, or throws {@link SingularMatrixException}. */
    NDArray solve(NDArray a, NDArray b);

    /**
     * As {@link #solve}, for any values; or nothing, unless it can tell on the way that they need no {@link Scaling}.
     */
    default Optional<NDArray> solveIfOrdinary(NDArray a, NDArray b) {
        return Optional.empty();
    }

    /** Factors with partial pivoting. */
    Pivoted lu(NDArray a);

    /** Returns a matrix whose lower triangle is the factor, or throws {@link NotPositiveDefiniteException}. */
    NDArray cholesky(NDArray a);

    /** Returns so many columns of {@code q}, and a matrix whose upper triangle is {@code r}. */
    LinearAlgebra.Qr qr(NDArray a, long columns);

    /** Factors a matrix that is not wide, with so many columns of {@code u}. With none, only the values count. */
    LinearAlgebra.Svd svd(NDArray a, long columns);

    /** Factors a Hermitian matrix by its lower triangle. Without vectors, only the values count. */
    LinearAlgebra.Eigh eigh(NDArray a, boolean vectors);

    /** Waits for an int32 for each matrix, and throws for the first that is not zero. */
    static void check(NDArray info, LongFunction<LinearAlgebraException> failure) {
        check(info.toIntArray(), failure);
    }

    /** The same for outcomes that have been read. */
    static void check(int[] outcomes, LongFunction<LinearAlgebraException> failure) {
        for (int matrix = 0; matrix < outcomes.length; matrix++) {
            if (outcomes[matrix] != 0) {
                throw failure.apply(matrix);
            }
        }
    }

    /** Returns the exception for an iteration that fails on a matrix of the stack. */
    static LinearAlgebraException divergence(long matrix) {
        return new LinearAlgebraException("The iteration does not converge on matrix " + matrix
                + " of the stack. Scale it, or use double precision.");
    }

    /** Both triangular factors in one matrix, the row that each came from, and the number of exchanges that it took. */
    record Pivoted(NDArray packed, NDArray rows, NDArray exchanges) {}
}
