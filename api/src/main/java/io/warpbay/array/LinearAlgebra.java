package io.warpbay.array;

import org.osgi.annotation.versioning.ProviderType;

/**
 * The array standard's {@code linalg} extension. The last two axes are a matrix's, and any before them make a stack.
 *
 * <p>On a GPU, whatever factors a matrix needs the cuSOLVER bundle, and waits for the device so that it can throw a
 * {@link LinearAlgebraException}. It takes integers as float64, and half precision as float32.
 */
@ProviderType
public interface LinearAlgebra {
    /**
     * Returns the lower Cholesky factor of a Hermitian matrix, of which the lower triangle is read.
     *
     * @throws NotPositiveDefiniteException if there is none
     */
    NDArray cholesky();

    /** As {@link #cholesky()}, reading and returning the given triangle. */
    NDArray cholesky(Triangle triangle);

    /** Returns the cross product along the last axis, whose length is three. */
    NDArray cross(NDArray other);

    /** As {@link #cross(NDArray)}, along an axis that is counted from the last, and so negative. */
    NDArray cross(NDArray other, int axis);

    /** Returns the determinant. */
    NDArray det();

    /** Returns a view of the main diagonal. */
    NDArray diagonal();

    /** Returns a view of the diagonal that lies {@code offset} above the main one. */
    NDArray diagonal(long offset);

    /** Returns the eigenvalues and eigenvectors of a Hermitian matrix, of which the lower triangle is read. */
    Eigh eigh();

    /** Returns only the eigenvalues of {@link #eigh()}. */
    NDArray eigvalsh();

    /**
     * Returns the inverse.
     *
     * @throws SingularMatrixException if there is none
     */
    NDArray inv();

    /** Returns the shortest {@code x} that brings {@code this.matmul(x)} nearest to {@code b}, a vector or matrices. */
    NDArray lstsq(NDArray b);

    /** Returns the factors with partial pivoting, which a singular matrix has too. */
    Lu lu();

    /** Returns the Frobenius norm. */
    NDArray matrixNorm();

    /** Returns a norm of each matrix. */
    NDArray matrixNorm(MatrixNorm ord);

    /** Returns a square matrix to a power; a negative one is that of the inverse. */
    NDArray matrixPower(long exponent);

    /** Returns how many singular values exceed the greatest, times the longer side, times the type's epsilon. */
    NDArray matrixRank();

    /** Returns how many singular values exceed {@code rtol} times the greatest. */
    NDArray matrixRank(double rtol);

    /** Returns the matrix of all products of two vectors' elements. */
    NDArray outer(NDArray other);

    /** Returns the pseudo-inverse, from the singular values that {@link #matrixRank()} counts. */
    NDArray pinv();

    /** Returns the pseudo-inverse, from the singular values that {@link #matrixRank(double)} counts. */
    NDArray pinv(double rtol);

    /** Returns the reduced QR factors. */
    Qr qr();

    /** Returns the QR factors, with a square {@code q} if they are to be complete. */
    Qr qr(boolean complete);

    /** Returns the determinant in a form that does not overflow. */
    Slogdet slogdet();

    /**
     * Returns the {@code x} for which {@code this.matmul(x)} is {@code b}: one vector, or matrices whose stack
     * broadcasts.
     *
     * @throws SingularMatrixException if there is none
     */
    NDArray solve(NDArray b);

    /** Returns the singular value decomposition, with square {@code u} and {@code vh}. */
    Svd svd();

    /** As {@link #svd()}; without full matrices, there is one vector on each side for each singular value. */
    Svd svd(boolean fullMatrices);

    /** Returns only the singular values of {@link #svd()}. */
    NDArray svdvals();

    /** Returns the sums of products over this array's last {@code axes} axes and the other's first. */
    NDArray tensordot(NDArray other, int axes);

    /** Returns the sums of products over pairs of axes. This array's remaining axes come first in the result. */
    NDArray tensordot(NDArray other, int[] axes, int[] otherAxes);

    /** Returns the sum of {@link #diagonal()}. */
    NDArray trace();

    /** Returns the sum of {@link #diagonal(long)}. */
    NDArray trace(long offset);

    /** Returns the dot product along the last axis, with this array conjugated. */
    NDArray vecdot(NDArray other);

    /** As {@link #vecdot(NDArray)}, along an axis that is counted from the last, and so negative. */
    NDArray vecdot(NDArray other, int axis);

    /** Returns the Euclidean norm of all values. */
    NDArray vectorNorm();

    /** Returns the norm of an order, which may be zero, negative or infinite, over some axes or else all. */
    NDArray vectorNorm(double ord, int... axes);

    /** The eigenvalues in ascending order, and an orthonormal eigenvector for each as a column. */
    record Eigh(NDArray eigenvalues, NDArray eigenvectors) {}

    /**
     * Factors such that row {@code i} of {@code l.matmul(u)} is the matrix's row {@code rows[i]}. The diagonal of
     * {@code l} is one.
     */
    record Lu(NDArray rows, NDArray l, NDArray u) {}

    /** A factor with orthonormal columns, and an upper triangular one. */
    record Qr(NDArray q, NDArray r) {}

    /** A determinant's sign, which is zero or of magnitude one, and the logarithm of its magnitude. */
    record Slogdet(NDArray sign, NDArray logabsdet) {}

    /**
     * The left singular vectors as columns, the singular values in descending order, and the conjugated right vectors
     * as rows.
     */
    record Svd(NDArray u, NDArray s, NDArray vh) {}
}
