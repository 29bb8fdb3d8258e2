package io.warpbay.internal.sparse;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.internal.array.ArrayHolder;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Temporaries;
import io.warpbay.internal.math.Types;
import io.warpbay.sparse.SparseMatrix;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;

/** A sparse matrix. No program ever gets hold of its arrays, so its indices stay as they were checked. */
final class CheckedMatrix implements SparseMatrix, ArrayHolder {
    private final SparseService service;
    private final Entries entries;

    CheckedMatrix(SparseService service, Entries entries) {
        this.service = service;
        this.entries = entries;
    }

    @Override
    public Format format() {
        return entries.format();
    }

    @Override
    public long[] shape() {
        return new long[] {entries.rows(), entries.columns()};
    }

    @Override
    public DType dtype() {
        return entries.values().dtype();
    }

    @Override
    public long nnz() {
        return entries.count();
    }

    @Override
    public NDArray values() {
        return entries.values().copy();
    }

    @Override
    public NDArray rowIndices() {
        return derive((temps, own) ->
                temps.keep(service.kernels().convert(own, Format.COO).rowData().copy()));
    }

    @Override
    public NDArray columnIndices() {
        return entries.columnIndices().copy();
    }

    @Override
    public NDArray rowOffsets() {
        return derive((temps, own) ->
                temps.keep(service.kernels().convert(own, Format.CSR).rowData().copy()));
    }

    @Override
    public SparseMatrix to(Format format) {
        return derive((temps, own) -> service.keep(temps, own, format));
    }

    @Override
    public SparseMatrix transpose() {
        return derive((temps, own) -> {
            Entries coo = service.kernels().convert(own, Format.COO);
            return service.finish(
                    temps,
                    new Entries(
                            Format.COO,
                            coo.columns(),
                            coo.rows(),
                            coo.columnIndices().copy(),
                            coo.rowData().copy(),
                            coo.values()),
                    format());
        });
    }

    @Override
    public NDArray toDense() {
        return derive((temps, own) -> temps.keep(service.kernels().toDense(own)));
    }

    @Override
    public NDArray matmul(NDArray dense) {
        Types.common("A sparse product", entries.values(), dense);
        if (dense.ndim() < 1 || dense.ndim() > 2 || Axes.length(dense, 0) != entries.columns()) {
            throw new IllegalArgumentException("A sparse matrix of the shape " + Arrays.toString(shape())
                    + " has no product with the shape " + Axes.shapesOf(dense)
                    + "; it needs a vector or matrix with a row for each of its columns");
        }
        try (Temporaries temps = Temporaries.on(entries.values(), dense)) {
            return temps.keep(service.kernels().multiply(entries.map(temps::borrow), temps.dense(dense)));
        }
    }

    @Override
    public SparseMatrix moveTo(Scope scope) {
        entries.arrays().forEach(array -> array.moveTo(scope));
        return this;
    }

    @Override
    public List<NDArray> arrays() {
        return entries.arrays();
    }

    @Override
    public void close() {
        entries.arrays().forEach(NDArray::close);
    }

    @Override
    public String toString() {
        return format() + " " + dtype() + " " + Arrays.toString(shape()) + " with " + nnz() + " values on "
                + entries.values().device().id();
    }

    private <T> T derive(BiFunction<Temporaries, Entries, T> function) {
        try (Temporaries temps = Temporaries.on(entries.values())) {
            return function.apply(temps, entries.map(temps::borrow));
        }
    }
}
