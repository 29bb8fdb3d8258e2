package io.warpbay.internal.sparse;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Matrices;
import io.warpbay.internal.math.Temporaries;
import io.warpbay.internal.math.Types;
import io.warpbay.sparse.Sparse;
import io.warpbay.sparse.SparseMatrix;

/**
 * Makes sparse matrices. It checks copies of the indices, since cuSPARSE trusts them and a wrong one would end the
 * GPU's context.
 */
public record SparseService(SparseKernels kernels) implements Sparse {
    private static final Index BUT_FIRST = Index.from(1);
    private static final Index BUT_LAST = Index.to(-1);

    @Override
    public SparseMatrix csr(long rows, long columns, NDArray rowOffsets, NDArray columnIndices, NDArray values) {
        checkSizes(rows, columns, values);
        try (Temporaries temps = Temporaries.on(values, rowOffsets, columnIndices)) {
            NDArray offsets = indices(temps, "row offsets", rowOffsets, rows + 1);
            if (offsets.slice(Index.at(0))
                    .notEqual(0)
                    .logicalOr(offsets.slice(Index.at(-1)).notEqual(values.size()))
                    .logicalOr(offsets.slice(BUT_FIRST)
                            .less(offsets.slice(BUT_LAST))
                            .any())
                    .toBoolean()) {
                throw new IllegalArgumentException(
                        "The row offsets must start at 0, never fall, and end at the number of values, "
                                + values.size());
            }
            return finish(
                    temps,
                    new Entries(
                            SparseMatrix.Format.CSR,
                            rows,
                            columns,
                            offsets.astype(DType.INT32),
                            inRange(temps, "column", columnIndices, values.size(), columns),
                            temps.borrow(values).copy()),
                    SparseMatrix.Format.CSR);
        }
    }

    @Override
    public SparseMatrix coo(long rows, long columns, NDArray rowIndices, NDArray columnIndices, NDArray values) {
        checkSizes(rows, columns, values);
        try (Temporaries temps = Temporaries.on(values, rowIndices, columnIndices)) {
            return finish(
                    temps,
                    new Entries(
                            SparseMatrix.Format.COO,
                            rows,
                            columns,
                            inRange(temps, "row", rowIndices, values.size(), rows),
                            inRange(temps, "column", columnIndices, values.size(), columns),
                            temps.borrow(values).copy()),
                    SparseMatrix.Format.COO);
        }
    }

    @Override
    public SparseMatrix fromDense(NDArray matrix, SparseMatrix.Format format) {
        if (matrix.ndim() != 2) {
            throw new IllegalArgumentException(
                    "A sparse matrix has two axes, but the shape is " + Axes.shapesOf(matrix));
        }
        checkType(matrix);
        checkedSize("rows", Matrices.rows(matrix));
        checkedSize("columns", Matrices.columns(matrix));
        try (Temporaries temps = Temporaries.on(matrix)) {
            return keep(temps, kernels.fromDense(temps.dense(matrix)), format);
        }
    }

    /** Puts temporary entries in order, and hands them to the caller. */
    SparseMatrix finish(Temporaries temps, Entries entries, SparseMatrix.Format format) {
        Entries coo = kernels.convert(entries, SparseMatrix.Format.COO);
        NDArray places = placesOf(coo);
        return keep(
                temps,
                places.slice(BUT_FIRST).greater(places.slice(BUT_LAST)).all().toBoolean() ? entries : ordered(coo),
                format);
    }

    SparseMatrix keep(Temporaries temps, Entries entries, SparseMatrix.Format format) {
        return new CheckedMatrix(
                this, kernels.convert(entries, requireNonNull(format)).map(array -> temps.keep(array.eval())));
    }

    public static long checkedSize(String what, long size) {
        if (size < 0 || size >= Integer.MAX_VALUE) {
            throw new IllegalArgumentException(
                    "A sparse matrix has from 0 to 2^31 - 2 " + what + ", not " + size + "; split it");
        }
        return size;
    }

    /** Summing each run of entries at one place is a product with a sparse matrix of ones. */
    private Entries ordered(Entries unsorted) {
        Entries coo = kernels.sorted(unsorted);
        Scope scope = coo.values().scope();
        NDArray places = placesOf(coo);
        NDArray isBorder = scope.ones(DType.FLOAT32, coo.count() + 1).eval();
        isBorder.slice(Index.range(1, -1)).assign(places.slice(BUT_FIRST).notEqual(places.slice(BUT_LAST)));
        NDArray borders = kernels.fromDense(isBorder.expandDims(0)).columnIndices();
        long runs = borders.size() - 1;
        if (runs == coo.count()) {
            return coo;
        }
        Entries sums = new Entries(
                SparseMatrix.Format.CSR,
                runs,
                coo.count(),
                borders,
                scope.arange(coo.count()).astype(DType.INT32),
                scope.ones(coo.values().dtype(), coo.count()));
        NDArray firsts = borders.slice(BUT_LAST);
        return new Entries(
                coo.format(),
                coo.rows(),
                coo.columns(),
                kernels.gather(coo.rowData(), firsts),
                kernels.gather(coo.columnIndices(), firsts),
                kernels.multiply(sums, coo.values()));
    }

    private static NDArray placesOf(Entries coo) {
        return coo.rowData().astype(DType.INT64).multiply(coo.columns()).add(coo.columnIndices());
    }

    private static NDArray inRange(Temporaries temps, String axis, NDArray given, long count, long length) {
        NDArray indices = indices(temps, axis + " indices", given, count);
        NDArray outside = indices.less(0).logicalOr(indices.greaterEqual(length));
        if (outside.any().toBoolean()) {
            long entry = outside.argmax().toLong();
            throw new IndexOutOfBoundsException("Entry " + entry + " is in " + axis + " "
                    + indices.slice(Index.at(entry)).toLong() + ", but the matrix has " + length + " " + axis
                    + "s, counted from 0");
        }
        return indices.astype(DType.INT32);
    }

    private static NDArray indices(Temporaries temps, String what, NDArray given, long count) {
        if (!given.dtype().isInteger() || given.ndim() != 1 || given.size() != count) {
            throw new IllegalArgumentException("The " + what + " must be " + count + " integers on one axis, but are "
                    + given.dtype() + " of the shape " + Axes.shapesOf(given));
        }
        return temps.borrow(given).astype(DType.INT64).eval();
    }

    private static void checkSizes(long rows, long columns, NDArray values) {
        checkedSize("rows", rows);
        checkedSize("columns", columns);
        checkedSize("values", values.size());
        checkType(values);
        if (values.ndim() != 1) {
            throw new IllegalArgumentException(
                    "The values must lie on one axis, but have the shape " + Axes.shapesOf(values));
        }
    }

    private static void checkType(NDArray values) {
        if (Types.precise(values.dtype()) != values.dtype()) {
            throw new IllegalArgumentException(
                    "A sparse matrix is float32, float64 or complex, not " + values.dtype() + "; convert with astype");
        }
    }
}
