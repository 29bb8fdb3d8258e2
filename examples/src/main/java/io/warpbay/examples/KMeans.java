package io.warpbay.examples;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import java.util.Arrays;
import java.util.List;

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

    /**
     * Clusters the rows of a matrix, until no row changes its cluster. The first rows are the first centres, a tie goes
     * to the lowest cluster, and a cluster without rows keeps its centre.
     */
    public static KMeans fit(NDArray data, int clusters) {
        check(data, clusters);
        try (Scope scope = data.scope().openScope()) {
            NDArray rows = scope.borrow(data).astype(DType.FLOAT64).eval();
            NDArray centres = rows.slice(Index.to(clusters)).copy();
            NDArray labels = scope.full(DType.INT64, new long[] {rows.shape()[0]}, -1);
            for (int rounds = 0; rounds < MOST_ROUNDS; rounds++) {
                try (Scope round = scope.openScope()) {
                    NDArray x = round.borrow(rows);
                    // One kernel: the differences, rows x clusters x columns of them, are never stored.
                    NDArray distances =
                            x.expandDims(1).subtract(centres).square().sum(2);
                    NDArray nearest = distances.argmin(1);
                    NDArray members = round.arange(clusters).expandDims(1).equal(nearest);
                    NDArray sizes = members.sum(1);
                    if (nearest.equal(labels).all().toBoolean()) {
                        return new KMeans(
                                centres.moveTo(data.scope()),
                                Arrays.stream(sizes.toLongArray()).boxed().toList(),
                                distances.min(1).sum().toDouble(),
                                rounds);
                    }
                    labels.assign(nearest);
                    NDArray counts = sizes.expandDims(1);
                    // Not a matrix product, for which a new machine would first download cuBLAS.
                    NDArray totals = members.expandDims(2).multiply(x).sum(1);
                    centres.assign(counts.greater(0).where(totals.divide(counts), centres));
                }
            }
            throw new ArithmeticException(
                    "The clusters do not settle in " + MOST_ROUNDS + " rounds; try another number of them");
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
