package io.warpbay.engine;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.internal.backend.Op;
import io.warpbay.internal.math.Work;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An array's elements in ascending order, cut into runs of equal ones. Complex ones go by their real parts first. */
final class Runs {
    private final Work work;
    private final NDArray sorted;
    private final @Nullable NDArray order;
    private final NDArray beginsRun;
    private final NDArray starts;

    /** Sorts the array. {@link #firsts} and {@link #inverse} need its {@code positions} to be kept. */
    Runs(Work work, NDArray array, boolean positions) {
        this.work = work;
        NDArray flat = work.take(array).reshape(-1);
        if (array.dtype().isComplex()) {
            NDArray byImaginary = flat.imag().argsort();
            order = pick(byImaginary, pick(flat, byImaginary).real().argsort());
        } else {
            order = positions ? flat.argsort() : null;
        }
        sorted = order == null ? flat.sort() : pick(flat, order);
        beginsRun = work.scope()
                .concat(
                        0,
                        work.scope().ones(DType.BOOL, Math.min(1, flat.size())),
                        sorted.slice(Index.from(1)).notEqual(sorted.slice(Index.to(-1))));
        starts = beginsRun.nonzero().get(0);
    }

    NDArray values() {
        return pick(sorted, starts);
    }

    NDArray counts() {
        return work.scope()
                .concat(0, starts, work.scope().full(DType.INT64, new long[] {1}, sorted.size()))
                .diff(0);
    }

    NDArray firsts() {
        return pick(requireNonNull(order), starts);
    }

    NDArray inverse() {
        NDArray inverse = work.scratch(DType.INT64, sorted.size());
        Selection.of(work, inverse, 0, List.of(requireNonNull(order)))
                .write(Op.PUT, beginsRun.cumulativeSum(0).subtract(1), null);
        return inverse;
    }

    private NDArray pick(NDArray vector, NDArray positions) {
        return Selection.of(work, vector, 0, List.of(positions)).read(null);
    }
}
