package io.warpbay.engine.ops.statistics;

import io.warpbay.array.NDArray;
import io.warpbay.array.NanFunctions;
import io.warpbay.engine.expression.Promotion;
import io.warpbay.engine.scope.ArrayCore;
import io.warpbay.engine.scope.GraphArray;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.compiler.layout.Parts;
import io.warpbay.internal.math.Types;

/** Implements {@link NanFunctions}. */
public interface NanOps extends ArrayCore {
    @Override
    default NDArray nansum(int... axes) {
        return derive(a -> filled(a, 0).sum(axes));
    }

    @Override
    default NDArray nanprod(int... axes) {
        return derive(a -> filled(a, 1).prod(axes));
    }

    @Override
    default NDArray nanmean(int... axes) {
        return derive(a -> preciseMean(a, axes).astype(Promotion.ofMeans(dtype())));
    }

    @Override
    default NDArray nanmin(int... axes) {
        return derive(a -> orNan(filled(a, Double.POSITIVE_INFINITY).min(axes), a, axes));
    }

    @Override
    default NDArray nanmax(int... axes) {
        return derive(a -> orNan(filled(a, Double.NEGATIVE_INFINITY).max(axes), a, axes));
    }

    @Override
    default NDArray nanargmin(int... axes) {
        return derive(a -> firstEqual(a, a.keepDims(NDArray::nanmin, axes), axes));
    }

    @Override
    default NDArray nanargmax(int... axes) {
        return derive(a -> firstEqual(a, a.keepDims(NDArray::nanmax, axes), axes));
    }

    @Override
    default NDArray nanvar(int... axes) {
        return nanvar(axes, 0);
    }

    @Override
    default NDArray nanvar(int[] axes, double correction) {
        return derive(a -> deviation(Reduction.SQUARES, a, axes, correction));
    }

    @Override
    default NDArray nanstd(int... axes) {
        return nanstd(axes, 0);
    }

    @Override
    default NDArray nanstd(int[] axes, double correction) {
        return derive(a -> deviation(Reduction.ROOT_OF_SQUARES, a, axes, correction));
    }

    @Override
    default NDArray nancumsum(int axis) {
        return derive(a -> filled(a, 0).cumulativeSum(axis));
    }

    @Override
    default NDArray nancumprod(int axis) {
        return derive(a -> filled(a, 1).cumulativeProd(axis));
    }

    @Override
    default NDArray nanmedian(int... axes) {
        return nanquantile(0.5, axes);
    }

    @Override
    default NDArray nanquantile(double q, int... axes) {
        return derive(a -> a.nanquantile(new double[] {q}, axes).squeeze(0));
    }

    @Override
    default NDArray nanquantile(double[] q, int... axes) {
        return Quantiles.of(this, q, axes, true);
    }

    private static NDArray filled(NDArray a, double value) {
        return Types.isInexact(a.dtype()) ? a.isnan().where(value, a) : a;
    }

    private static NDArray orNan(NDArray extreme, NDArray a, int[] axes) {
        return a.dtype().isFloating() ? a.isnan().all(axes).where(Double.NaN, extreme) : extreme;
    }

    private static NDArray firstEqual(NDArray a, NDArray extreme, int[] axes) {
        if (extreme.eval().isnan().any().toBoolean()) {
            throw new IllegalArgumentException(
                    "Some values that are reduced together are all NaN, so none is the least or the greatest");
        }
        return a.equal(extreme).argmax(axes);
    }

    /** From the mean over all places, since a sum could overflow. */
    private static NDArray preciseMean(NDArray a, int[] axes) {
        NDArray mean = filled(a, 0).astype(Types.precise(a.dtype())).mean(axes);
        return mean.multiply(numbers(a, axes).rdivide(places(a, axes)).astype(Parts.typeOf(mean.dtype())));
    }

    private static NDArray deviation(Reduction reduction, NDArray a, int[] axes, double correction) {
        if (a.size() == 0) {
            return a.var(axes, correction);
        }
        NDArray values = a.astype(Types.precise(a.dtype()));
        // Halved, since a distance can be twice the greatest number.
        NDArray distances = values.multiply(0.5)
                .subtract(values.keepDims(NanOps::preciseMean, axes).multiply(0.5));
        NDArray overAll = GraphArray.of(a.isnan().where(0, distances)).total(reduction, places(a, axes) / 4, axes);
        NDArray freedom = numbers(a, axes).subtract(correction);
        NDArray factor = freedom.greater(0).where(freedom.rdivide(places(a, axes)), Double.NaN);
        return overAll.multiply(reduction == Reduction.SQUARES ? factor : factor.sqrt())
                .astype(Parts.typeOf(Promotion.ofMeans(a.dtype())));
    }

    private static NDArray numbers(NDArray a, int[] axes) {
        return a.equal(a).sum(axes);
    }

    private static double places(NDArray a, int[] axes) {
        return (double) Layout.of(a.shape())
                .select(GraphArray.of(a).reducedAxes(axes).reduced())
                .size();
    }
}
