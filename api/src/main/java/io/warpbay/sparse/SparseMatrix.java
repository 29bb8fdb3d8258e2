package io.warpbay.sparse;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A sparse matrix on a GPU, which never changes. Its entries are in row-major order, each place at most once. Like an
 * array, it belongs to the most recently opened scope of what it was made from, and so do its results.
 */
@ProviderType
public interface SparseMatrix extends AutoCloseable {
    /** Returns how the rows are stored. */
    Format format();

    /** Returns the numbers of rows and columns. */
    long[] shape();

    /** Returns the type of the values. */
    DType dtype();

    /** Returns the number of stored values. */
    long nnz();

    /** Returns a copy of the stored values. */
    NDArray values();

    /** Returns each stored value's row, as int32. */
    NDArray rowIndices();

    /** Returns each stored value's column, as int32. */
    NDArray columnIndices();

    /** Returns where each row's values begin, and then their number, as int32. */
    NDArray rowOffsets();

    /** Returns a copy in a format. */
    SparseMatrix to(Format format);

    /** Returns the transposed matrix, in the same format. */
    SparseMatrix transpose();

    /** Returns the matrix with its zeros filled in. */
    NDArray toDense();

    /** Returns the product with a dense vector or matrix of the same type. */
    NDArray matmul(NDArray dense);

    /** Hands the matrix to another scope on the same device, and returns it. */
    SparseMatrix moveTo(Scope scope);

    /** Frees the matrix before its scope does. */
    @Override
    void close();

    /** The ways to store the rows. */
    enum Format {
        /** Compressed: an offset for each row. */
        CSR,
        /** As coordinates: a row for each value. */
        COO
    }
}
