package io.warpbay.cpu.services;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Matrices;
import io.warpbay.internal.sparse.Entries;
import io.warpbay.internal.sparse.SparseKernels;
import io.warpbay.internal.sparse.SparseService;
import io.warpbay.sparse.SparseMatrix;
import java.util.List;

/** Sparse matrices through searches, gathers and scatters. */
public final class CpuSparseKernels implements SparseKernels {
    @Override
    public Entries convert(Entries matrix, SparseMatrix.Format format) {
        if (format == matrix.format()) {
            return matrix;
        }
        NDArray given = matrix.rowData();
        NDArray rowData = matrix.isCsr()
                ? expanded(given, matrix.count())
                : given.searchsorted(counting(given, matrix.rows() + 1));
        return new Entries(
                format,
                matrix.rows(),
                matrix.columns(),
                rowData.astype(DType.INT32),
                matrix.columnIndices(),
                matrix.values());
    }

    /** The sums are in double precision, since they are added one by one. */
    @Override
    public NDArray multiply(Entries matrix, NDArray dense) {
        NDArray sums = dense.scope()
                .zeros(dense.dtype().resultType(DType.FLOAT64), Axes.spliced(dense.shape(), 0, 1, matrix.rows()));
        NDArray factors = dense.ndim() == 1 ? matrix.values() : matrix.values().expandDims(1);
        return sums.scatterAdd(dense.take(matrix.columnIndices(), 0).multiply(factors), rowsOf(matrix))
                .astype(dense.dtype());
    }

    @Override
    public NDArray toDense(Entries matrix) {
        return matrix.values()
                .scope()
                .zeros(matrix.values().dtype(), matrix.rows(), matrix.columns())
                .scatter(matrix.values(), rowsOf(matrix), matrix.columnIndices());
    }

    @Override
    public Entries fromDense(NDArray dense) {
        List<NDArray> places = dense.nonzero();
        SparseService.checkedSize("values", places.get(0).size());
        return new Entries(
                SparseMatrix.Format.COO,
                Matrices.rows(dense),
                Matrices.columns(dense),
                places.get(0).astype(DType.INT32),
                places.get(1).astype(DType.INT32),
                dense.gather(places.get(0), places.get(1)));
    }

    @Override
    public NDArray gather(NDArray source, NDArray positions) {
        return source.take(positions, 0);
    }

    @Override
    public Entries sorted(Entries matrix) {
        NDArray order = matrix.values().scope().lexsort(matrix.columnIndices(), matrix.rowData());
        return matrix.map(array -> gather(array, order));
    }

    private NDArray rowsOf(Entries matrix) {
        return convert(matrix, SparseMatrix.Format.COO).rowData();
    }

    /** A value's row is the number of rows that have ended before it. */
    private static NDArray expanded(NDArray offsets, long count) {
        NDArray ends = offsets.scope()
                .zeros(DType.INT32, count + 1)
                .scatterAdd(offsets.scope().ones(DType.INT32), offsets.slice(Index.from(1)));
        return ends.slice(Index.to(count)).cumulativeSum(0);
    }

    private static NDArray counting(NDArray beside, long count) {
        return beside.scope().arange(count).astype(DType.INT32);
    }
}
