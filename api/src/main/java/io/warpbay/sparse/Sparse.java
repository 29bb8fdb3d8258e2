package io.warpbay.sparse;

import io.warpbay.array.NDArray;
import org.osgi.annotation.versioning.ProviderType;

/**
 * cuSPARSE as a service. Values are float32, float64 or complex. Indices count from zero and have any integer type;
 * each side and the number of values must be below 2^31 - 1.
 *
 * <p>A new matrix takes copies of its arrays, and waits for the device to check its indices. Entries may come in any
 * order, and those at one place are summed.
 */
@ProviderType
public interface Sparse {
    /**
     * Returns the matrix whose row {@code i} has the entries from {@code rowOffsets[i]} up to {@code rowOffsets[i +
     * 1]}.
     *
     * @throws IndexOutOfBoundsException if a column is outside the matrix
     * @throws IllegalArgumentException if the offsets do not rise from zero to the number of values
     */
    SparseMatrix csr(long rows, long columns, NDArray rowOffsets, NDArray columnIndices, NDArray values);

    /**
     * Returns the matrix with each value at its row and column.
     *
     * @throws IndexOutOfBoundsException if an index is outside the matrix
     */
    SparseMatrix coo(long rows, long columns, NDArray rowIndices, NDArray columnIndices, NDArray values);

    /** Returns the values of a dense matrix that are not zero. */
    SparseMatrix fromDense(NDArray matrix, SparseMatrix.Format format);
}
