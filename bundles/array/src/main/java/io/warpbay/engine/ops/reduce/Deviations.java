package io.warpbay.engine.ops.reduce;

import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.engine.scope.GraphArray;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.device.Workers;
import io.warpbay.internal.math.Axes;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * How far values lie from their mean along some axes, or along all if there is none.
 *
 * @param count the number of values that each result has
 * @param freedom what their squared distances are divided by
 */
@SuppressWarnings("ArrayRecordComponent")
record Deviations(NDArray values, int[] axes, double count, double freedom) {
    /** With fewer values for each result, or in all, a second pass finds them in a cache. */
    private static final long LONG = 1 << 17;

    private static final long LARGE = 1 << 24;

    /** The mean of one part in so many lies at most four standard deviations from that of the whole. */
    private static final int PARTS = 16;

    static Deviations of(NDArray values, int[] axes, double correction) {
        double count = axesOf(values, axes)
                .mapToDouble(axis -> (double) Axes.length(values, axis))
                .reduce(1, (x, y) -> x * y);
        return new Deviations(values, axes, count, count > correction ? count - correction : Double.NaN);
    }

    NDArray variance() {
        return isWorthOnePass() ? inOnePass().square() : inTwoPasses(Reduction.SQUARES);
    }

    NDArray standardDeviation() {
        return isWorthOnePass() ? inOnePass() : inTwoPasses(Reduction.ROOT_OF_SQUARES);
    }

    private boolean isWorthOnePass() {
        return count >= LONG && values.size() >= LARGE && !values.dtype().isComplex();
    }

    private NDArray inTwoPasses(Reduction reduction) {
        return values.size() == 0
                ? values.real().sum(axes).divide(freedom)
                : GraphArray.of(halfDistancesFrom(values.mean(axes))).total(reduction, freedom / 4, axes);
    }

    /** Takes the distances from the mean of the first part, and then removes the share that its error has in them. */
    private NDArray inOnePass() {
        int longest = axesOf(values, axes)
                .boxed()
                .max(Comparator.comparingLong(axis -> Axes.length(values, axis)))
                .orElseThrow();
        Index[] first = new Index[values.ndim()];
        Arrays.fill(first, Index.all());
        first[Math.floorMod(longest, first.length)] = Index.to(Workers.pieces(Axes.length(values, longest), PARTS));
        NDArray distances = halfDistancesFrom(values.slice(first).mean(axes));
        NDArray rootMeanSquare = GraphArray.of(distances).total(Reduction.ROOT_OF_SQUARES, count, axes);
        NDArray error = rootMeanSquare.equal(0).where(0, distances.mean(axes).divide(rootMeanSquare));
        return error.square()
                .negative()
                .add(1)
                .maximum(0)
                .sqrt()
                .multiply(rootMeanSquare)
                .multiply(2 * Math.sqrt(count / freedom));
    }

    /** Halved, since a distance can be twice the greatest number. */
    private NDArray halfDistancesFrom(NDArray centre) {
        return values.multiply(0.5).subtract(Axes.restored(centre, values, axes).multiply(0.5));
    }

    private static IntStream axesOf(NDArray values, int[] axes) {
        return axes.length == 0 ? IntStream.range(0, values.ndim()) : IntStream.of(axes);
    }
}
