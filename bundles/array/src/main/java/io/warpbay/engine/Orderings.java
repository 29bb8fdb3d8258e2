package io.warpbay.engine;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.SortingFunctions;
import io.warpbay.internal.backend.Op;
import io.warpbay.internal.backend.Sorting;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Work;

/** Implements {@link SortingFunctions}. */
interface Orderings extends Composite {
    @Override
    default NDArray sort() {
        return sort(-1, Order.ASCENDING);
    }

    @Override
    default NDArray sort(int axis, Order order) {
        return sorted(axis, order, false);
    }

    @Override
    default NDArray argsort() {
        return argsort(-1, Order.ASCENDING);
    }

    @Override
    default NDArray argsort(int axis, Order order) {
        return sorted(axis, order, true);
    }

    @Override
    default TopK topK(long k, int axis) {
        if (k < 0 || k > Axes.length(this, axis)) {
            throw new IllegalArgumentException("There are no " + k + " greatest values along axis " + axis
                    + " of the shape " + Axes.shapesOf(this));
        }
        try (Work work = Work.on(this)) {
            NDArray indices = Axes.cut(work.take(this).argsort(axis, Order.DESCENDING), axis, Index.to(k));
            NDArray values = Selection.along(work, this, Axes.index(axis, ndim()), indices)
                    .read(null);
            return new TopK(work.keep(values), work.keep(indices.copy().eval()));
        }
    }

    @Override
    default NDArray searchsorted(NDArray values) {
        return searchsorted(values, Side.LEFT);
    }

    @Override
    default NDArray searchsorted(NDArray values, Side side) {
        if (ndim() != 1) {
            throw new IllegalArgumentException("Only a vector can be searched, not the shape " + Axes.shapesOf(this));
        }
        DType type = dtype().resultType(values.dtype());
        if (type.isComplex()) {
            throw ComplexFunctions.refusal("searchsorted");
        }
        Op op = requireNonNull(side) == Side.LEFT ? Op.SEARCH_LEFT : Op.SEARCH_RIGHT;
        try (Work work = Work.on(this, values)) {
            return work.keep(
                    size() == 0
                            ? work.scope().zeros(DType.INT64, values.shape())
                            : Primitives.search(work.dense(work.take(this, type)), work.take(values, type), op));
        }
    }

    @Override
    default NDArray uniqueValues() {
        try (Work work = Work.on(this)) {
            return work.keep(new Runs(work, this, false).values());
        }
    }

    @Override
    default UniqueCounts uniqueCounts() {
        try (Work work = Work.on(this)) {
            Runs runs = new Runs(work, this, false);
            return new UniqueCounts(work.keep(runs.values()), work.keep(runs.counts()));
        }
    }

    @Override
    default UniqueInverse uniqueInverse() {
        try (Work work = Work.on(this)) {
            Runs runs = new Runs(work, this, true);
            return new UniqueInverse(
                    work.keep(runs.values()), work.keep(runs.inverse().reshape(shape())));
        }
    }

    @Override
    default UniqueAll uniqueAll() {
        try (Work work = Work.on(this)) {
            Runs runs = new Runs(work, this, true);
            return new UniqueAll(
                    work.keep(runs.values()),
                    work.keep(runs.firsts()),
                    work.keep(runs.inverse().reshape(shape())),
                    work.keep(runs.counts()));
        }
    }

    private NDArray sorted(int axis, Order order, boolean positions) {
        if (dtype().isComplex()) {
            throw ComplexFunctions.refusal("sorting");
        }
        Sorting sorting = new Sorting(requireNonNull(order) == Order.DESCENDING, positions);
        return alongLast(axis, rows -> Primitives.sort(rows, sorting));
    }
}
