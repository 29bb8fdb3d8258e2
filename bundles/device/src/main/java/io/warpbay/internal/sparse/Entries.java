package io.warpbay.internal.sparse;

import io.warpbay.array.NDArray;
import io.warpbay.sparse.SparseMatrix;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The row-major arrays of a sparse matrix, whose int32 indices are known to be in range.
 *
 * @param rowData the offsets of the rows, or each value's row
 */
public record Entries(
        SparseMatrix.Format format, long rows, long columns, NDArray rowData, NDArray columnIndices, NDArray values) {
    public List<NDArray> arrays() {
        return List.of(rowData, columnIndices, values);
    }

    public Entries map(UnaryOperator<NDArray> function) {
        return new Entries(
                format, rows, columns, function.apply(rowData), function.apply(columnIndices), function.apply(values));
    }

    public long count() {
        return values.size();
    }

    public boolean isCsr() {
        return format == SparseMatrix.Format.CSR;
    }
}
