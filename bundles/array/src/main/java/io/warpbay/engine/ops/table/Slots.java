package io.warpbay.engine.ops.table;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.engine.expression.Promotion;
import io.warpbay.engine.ops.elementwise.ComplexFunctions;
import io.warpbay.engine.ops.index.Selection;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Temporaries;
import io.warpbay.internal.math.Types;
import java.util.List;

/**
 * Says for each row of a table which of some slots it goes to.
 *
 * @param places int64 values below {@code count}, and not negative
 */
record Slots(NDArray places, long count) {
    NDArray counts(Temporaries temps) {
        return combine(
                temps,
                Op.PUT_SUM,
                temps.scope().zeros(DType.INT64, count),
                temps.scope().ones(DType.INT64));
    }

    /** Returns temporary sums in the widest type of the values' kind, since they are added one by one. */
    NDArray sums(Temporaries temps, NDArray values) {
        DType type = Types.isInexact(values.dtype())
                ? values.dtype().resultType(DType.FLOAT64)
                : Promotion.ofTotals(values.dtype());
        return combine(temps, Op.PUT_SUM, temps.scope().zeros(type, shapeFor(values)), values);
    }

    /** Returns temporary minima or maxima. Those of a slot without rows are undefined. */
    NDArray extremes(Temporaries temps, Op op, NDArray values) {
        if (values.dtype().isComplex()) {
            throw ComplexFunctions.refusal("A minimum or maximum");
        }
        double beyond = op == Op.PUT_MIN ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        double start = values.dtype() == DType.BOOL ? Math.max(0, beyond) : beyond;
        return combine(temps, op, temps.scope().full(values.dtype(), shapeFor(values), start), values);
    }

    private long[] shapeFor(NDArray values) {
        if (values.ndim() == 0 || Axes.length(values, 0) != places.size()) {
            throw new IllegalArgumentException("The values need a row for each of the " + places.size()
                    + " keys, but have the shape " + Axes.shapesOf(values));
        }
        return Axes.spliced(values.shape(), 0, 1, count);
    }

    private NDArray combine(Temporaries temps, Op op, NDArray target, NDArray values) {
        Selection.of(temps, target, 0, List.of(places)).write(op, values, null);
        return target;
    }
}
