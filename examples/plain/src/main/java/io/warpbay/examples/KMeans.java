package io.warpbay.examples;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * The outcome of Lloyd's k-means.
 *
 * @param centres one row for each cluster, in the scope of the data
 * @param sizes the number of rows in each cluster
 * @param inertia the sum of the rows' squared distances from their centres
 * @param rounds the number of times that the centres were moved
 */
public record KMeans(NDArray centres, List<Long> sizes, double inertia, int rounds) {
    /** Exact arithmetic always settles; rounding could in principle go round in a circle. */
    private static final int MOST_ROUNDS = 100_000;

    private static final long DISTANCES_AT_ONCE = 1 << 24;

    /**
     * Clusters the rows of a matrix, until no row changes its cluster. The first rows are the first centres, a tie goes
     * to the lowest cluster, and a cluster without rows keeps its centre. Float32 is computed as it is, and all else as
     * float64.
     */
    public static KMeans fit(NDArray data, int clusters) {
        KMeans result = fit(data, clusters, MOST_ROUNDS);
        if (result.rounds == MOST_ROUNDS) {
            throw new ArithmeticException(
                    "The clusters do not settle in " + MOST_ROUNDS + " rounds; try another number of them");
        }
        return result;
    }

    /** As {@link #fit(NDArray, int)}, stopping after so many rounds at the latest. */
    public static KMeans fit(NDArray data, int clusters, int mostRounds) {
        check(data, clusters);
        try (Scope scope = data.scope().openScope()) {
            NDArray rows = data.dtype() == DType.FLOAT32
                    ? scope.borrow(data)
                    : scope.borrow(data).astype(DType.FLOAT64).eval();
            NDArray centres = rows.slice(Index.to(clusters)).copy();
            NDArray labels = scope.full(DType.INT32, new long[] {rows.shape()[0]}, -1);
            for (int rounds = 0; ; rounds++) {
                try (Scope round = scope.openScope()) {
                    NDArray x = round.borrow(rows);
                    boolean changed = assign(x, centres, labels);
                    NDArray sizes = round.zeros(DType.INT64, clusters).scatterAdd(round.ones(DType.INT64), labels);
                    if (!changed || rounds == mostRounds) {
                        return new KMeans(
                                centres.moveTo(data.scope()),
                                Arrays.stream(sizes.toLongArray()).boxed().toList(),
                                inertia(x, centres, labels),
                                rounds);
                    }
                    NDArray totals = round.zeros(DType.FLOAT64, centres.shape()).scatterAdd(x, labels);
                    NDArray counts = sizes.expandDims(1);
                    centres.assign(counts.greater(0).where(totals.divide(counts), centres));
                }
            }
        }
    }

    /** Labels each row with its nearest centre, and tells whether any label changed. */
    private static boolean assign(NDArray rows, NDArray centres, NDArray labels) {
        NDArray columns = rows.scope().borrow(centres).transpose().copy().eval();
        NDArray changed = rows.scope().zeros(DType.BOOL);
        inParts(rows, centres, labels, (x, known) -> {
            // One kernel: the differences, rows x columns x clusters of them, are never stored.
            NDArray nearest = x.expandDims(2).subtract(columns).square().sum(1).argmin(1);
            changed.assign(nearest.notEqual(known).any().logicalOr(changed));
            known.assign(nearest);
        });
        return changed.toBoolean();
    }

    private static double inertia(NDArray rows, NDArray centres, NDArray labels) {
        NDArray total = rows.scope().zeros(DType.FLOAT64);
        inParts(
                rows,
                centres,
                labels,
                (x, known) -> total.assign(x.astype(DType.FLOAT64)
                        .subtract(centres.take(known, 0))
                        .square()
                        .sum()
                        .add(total)));
        return total.toDouble();
    }

    /** Hands over some rows and their labels at a time, in a scope that frees what is computed from them. */
    private static void inParts(NDArray rows, NDArray centres, NDArray labels, BiConsumer<NDArray, NDArray> work) {
        long each = Math.max(1, DISTANCES_AT_ONCE / Math.max(centres.shape()[0], centres.shape()[1]));
        for (long first = 0; first < labels.size(); first += each) {
            try (Scope part = rows.scope().openScope()) {
                Index range = Index.range(first, first + each);
                work.accept(part.borrow(rows).slice(range), part.borrow(labels).slice(range));
            }
        }
    }

    private static void check(NDArray data, int clusters) {
        if (data.ndim() != 2) {
            throw new IllegalArgumentException(
                    "Clustering needs a matrix with one row for each sample, but the shape is "
                            + Arrays.toString(data.shape()) + "; reshape it to two axes");
        }
        if (clusters < 1 || clusters > data.shape()[0]) {
            throw new IllegalArgumentException("There cannot be " + clusters + " clusters of " + data.shape()[0]
                    + " rows; ask for at least one, and no more than there are rows");
        }
        try (Scope scope = data.scope().openScope()) {
            if (!scope.borrow(data).isfinite().all().toBoolean()) {
                throw new IllegalArgumentException("The data holds NaN or infinity; drop or fill in those rows first");
            }
        }
    }
}
