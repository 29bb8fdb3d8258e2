package io.warpbay.engine.ops.statistics;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.engine.expression.Promotion;
import io.warpbay.engine.ops.elementwise.ComplexFunctions;
import io.warpbay.engine.ops.index.Selection;
import io.warpbay.engine.scope.GraphArray;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.compiler.layout.ReducedAxes;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Temporaries;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/** Quantiles by NumPy's linear interpolation, from sorted rows. */
final class Quantiles {
    private Quantiles() {}

    /** Returns them along a new first axis. */
    static NDArray of(NDArray array, double[] shares, int[] axes, boolean skipsNan) {
        if (array.dtype().isComplex()) {
            throw ComplexFunctions.refusal("A quantile");
        }
        if (!DoubleStream.of(shares).allMatch(q -> q >= 0 && q <= 1)) {
            throw new IllegalArgumentException(
                    "A quantile lies from 0 to 1, unlike " + Arrays.toString(shares) + "; divide percentages by 100");
        }
        ReducedAxes over = GraphArray.of(array).reducedAxes(axes);
        Layout whole = Layout.of(array.shape());
        long[] kept = whole.select(over.kept()).shape();
        long length = whole.select(over.reduced()).size();
        DType type = Promotion.ofMeans(array.dtype());
        try (Temporaries temps = Temporaries.on(array)) {
            Scope scope = temps.scope();
            NDArray rows = temps.borrow(array)
                    .permuteDims(Axes.lastAre(over.reduced(), array.ndim()))
                    .reshape(Axes.extended(kept, length));
            if (rows.size() == 0 || shares.length == 0) {
                return temps.keep(scope.full(type, Axes.spliced(kept, 0, 0, shares.length), Double.NaN));
            }
            NDArray sorted = rows.sort();
            NDArray last = skipsNan
                    ? sorted.equal(sorted).sum(-1).expandDims(-1).subtract(1).maximum(0)
                    : scope.full(DType.INT64, Axes.extended(kept, 1), length - 1);
            NDArray place = last.multiply(scope.stack(
                    0,
                    DoubleStream.of(shares)
                            .mapToObj(q -> scope.full(DType.FLOAT64, new long[0], q))
                            .toArray(NDArray[]::new)));
            NDArray below = pick(temps, sorted, place.floor());
            NDArray above = pick(temps, sorted, place.ceil());
            NDArray fraction = place.subtract(place.floor());
            // Not through the difference of the two, which can overflow.
            NDArray value = below.equal(above)
                    .where(below, below.multiply(fraction.rsubtract(1)).add(above.multiply(fraction)));
            return temps.keep(pick(temps, sorted, last)
                    .isnan()
                    .where(Double.NaN, value)
                    .astype(type)
                    .moveaxis(-1, 0)
                    .copy()
                    .eval());
        }
    }

    private static NDArray pick(Temporaries temps, NDArray sorted, NDArray places) {
        return Selection.along(temps, sorted, sorted.ndim() - 1, places.astype(DType.INT64))
                .read(null)
                .astype(DType.FLOAT64);
    }
}
