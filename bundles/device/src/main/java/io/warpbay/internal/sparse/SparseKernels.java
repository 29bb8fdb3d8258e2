package io.warpbay.internal.sparse;

import io.warpbay.array.NDArray;
import io.warpbay.sparse.SparseMatrix;

/** What a device computes for sparse matrices. Operands are temporaries, and results go to their scope. */
public interface SparseKernels {
    /** Changes the format of entries whose rows are in order. */
    Entries convert(Entries matrix, SparseMatrix.Format format);

    /** Returns the product with a row-major vector or matrix. */
    NDArray multiply(Entries matrix, NDArray dense);

    /** Returns the matrix with its zeros filled in. */
    NDArray toDense(Entries matrix);

    /** Returns a COO matrix in order. */
    Entries fromDense(NDArray dense);

    /** Returns a vector's elements at int32 positions. */
    NDArray gather(NDArray source, NDArray positions);

    /** Sorts a COO matrix, whose indices it may overwrite. */
    Entries sorted(Entries matrix);
}
