package io.warpbay.engine.ops.statistics;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.SampleFunctions;
import io.warpbay.engine.expression.Promotion;
import io.warpbay.engine.scope.ArrayCore;
import io.warpbay.engine.scope.GraphArray;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Matrices;
import io.warpbay.internal.math.Types;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Implements {@link SampleFunctions}. */
public interface SampleOps extends ArrayCore {
    @Override
    default NDArray median(int... axes) {
        return quantile(0.5, axes);
    }

    @Override
    default NDArray quantile(double q, int... axes) {
        return derive(a -> a.quantile(new double[] {q}, axes).squeeze(0));
    }

    @Override
    default NDArray quantile(double[] q, int... axes) {
        return Quantiles.of(this, q, axes, false);
    }

    @Override
    default NDArray average(NDArray weights, int... axes) {
        DType type = Promotion.ofMeans(dtype().resultType(weights.dtype()));
        int[] named = IntStream.of(axes).map(axis -> Axes.index(axis, ndim())).toArray();
        boolean isWhole = Arrays.equals(weights.shape(), shape());
        if (!isWhole
                && (axes.length == 0
                        || !Arrays.equals(
                                weights.shape(), layout().select(named).shape()))) {
            throw new IllegalArgumentException("The weights need the shape of the array or of the axes "
                    + Arrays.toString(axes) + ", but the shapes are " + Axes.shapesOf(weights, this));
        }
        return derive(weights, (a, given) -> {
            NDArray each = given.astype(Types.precise(type));
            if (!isWhole) {
                long[] ones =
                        LongStream.generate(() -> 1).limit(ndim() - axes.length).toArray();
                each = each.reshape(Axes.extended(ones, each.shape()))
                        .permuteDims(Axes.inverse(Axes.lastAre(axes, ndim())));
            }
            // As shares of one, so that no product overflows.
            NDArray mean = each.keepDims(NDArray::mean, axes);
            long count = layout().select(GraphArray.of(a).reducedAxes(axes).reduced())
                    .size();
            NDArray sum = a.multiply(each.divide(mean).divide(count)).sum(axes);
            return mean.abs().greater(0).all(axes).where(sum, Double.NaN).astype(type);
        });
    }

    @Override
    default NDArray cov() {
        return cov(1);
    }

    @Override
    default NDArray cov(double correction) {
        return derive(a -> {
            NDArray rows = centred(a);
            double freedom = (double) Matrices.columns(rows) - correction;
            NDArray products = productsOf(rows.divide(freedom > 0 ? Math.sqrt(freedom) : Double.NaN));
            return (rows.size() == 0 ? products.add(Double.NaN) : products).astype(Promotion.ofMeans(dtype()));
        });
    }

    @Override
    default NDArray cov(NDArray other) {
        return derive(
                other, (a, b) -> a.scope().concat(0, variables(a), variables(b)).cov());
    }

    @Override
    default NDArray corrcoef() {
        return derive(a -> {
            NDArray rows = centred(a);
            NDArray products = rows.size() == 0
                    ? productsOf(rows).add(Double.NaN)
                    : productsOf(rows.divide(GraphArray.of(rows)
                            .total(Reduction.ROOT_OF_SQUARES, 1, new int[] {1})
                            .expandDims(1)));
            NDArray real = products.real().clip(-1, 1);
            return (dtype().isComplex() ? real.complex(products.imag().clip(-1, 1)) : real)
                    .astype(Promotion.ofMeans(dtype()));
        });
    }

    @Override
    default NDArray corrcoef(NDArray other) {
        return derive(
                other, (a, b) -> a.scope().concat(0, variables(a), variables(b)).corrcoef());
    }

    private static NDArray variables(NDArray array) {
        if (array.ndim() < 1 || array.ndim() > 2) {
            throw new IllegalArgumentException(
                    "Variables are a vector or the rows of a matrix, not the shape " + Axes.shapesOf(array));
        }
        return array.ndim() == 1 ? array.expandDims(0) : array;
    }

    private static NDArray centred(NDArray array) {
        NDArray rows = variables(array).astype(Types.precise(array.dtype()));
        return rows.subtract(rows.keepDims(NDArray::mean, 1));
    }

    private static NDArray productsOf(NDArray rows) {
        return rows.matmul(Matrices.adjoint(rows)).squeeze();
    }
}
