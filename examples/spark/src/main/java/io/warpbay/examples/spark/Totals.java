package io.warpbay.examples.spark;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.spark.Batches;
import io.warpbay.spark.WarpbayTask;
import java.io.Serializable;
import java.util.Iterator;
import java.util.stream.IntStream;

/** What some rows add to one round of k-means. */
final class Totals implements Serializable {
    private static final long serialVersionUID = 1;

    final long[] sizes;
    final double inertia;
    private final double[] sums;

    private Totals(long[] sizes, double[] sums, double inertia) {
        this.sizes = sizes;
        this.sums = sums;
        this.inertia = inertia;
    }

    /** Runs in a task: gives each row to its nearest centre. Only the totals leave the device. */
    static Totals of(Iterator<double[]> rows, double[] centreValues, int clusters) {
        Scope task = WarpbayTask.scope();
        NDArray centres = task.array(centreValues).reshape(clusters, -1);
        NDArray labels = task.arange(clusters);
        NDArray sizes = task.zeros(DType.INT64, clusters);
        NDArray sums = centres.zerosLike();
        NDArray inertia = task.zeros(DType.FLOAT64);
        Batches.DOUBLES.forEach(rows, x -> {
            if (x.shape()[1] != centres.shape()[1]) {
                throw new IllegalArgumentException(
                        "Some rows have " + x.shape()[1] + " values, and the first " + centres.shape()[1]);
            }
            NDArray distances = x.expandDims(1).subtract(centres).square().sum(2);
            NDArray member = distances.argmin(1).expandDims(1).equal(labels);
            sizes.assign(member.sum(0).add(sizes));
            // Unlike scatterAdd, a product gives the same bits on every run, which the test for the end relies on.
            sums.assign(member.astype(DType.FLOAT64).transpose().matmul(x).add(sums));
            inertia.assign(distances.min(1).sum().add(inertia));
        });
        return new Totals(sizes.toLongArray(), sums.toDoubleArray(), inertia.toDouble());
    }

    Totals plus(Totals other) {
        return new Totals(
                IntStream.range(0, sizes.length)
                        .mapToLong(i -> sizes[i] + other.sizes[i])
                        .toArray(),
                IntStream.range(0, sums.length)
                        .mapToDouble(i -> sums[i] + other.sums[i])
                        .toArray(),
                inertia + other.inertia);
    }

    /** Returns the new centres. A cluster without rows keeps its old one. */
    double[] meansOr(double[] old) {
        int width = sums.length / sizes.length;
        return IntStream.range(0, sums.length)
                .mapToDouble(i -> sizes[i / width] == 0 ? old[i] : sums[i] / sizes[i / width])
                .toArray();
    }
}
