package io.warpbay.engine.ops.reduce;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.StatisticalFunctions;
import io.warpbay.engine.expression.Promotion;
import io.warpbay.engine.ops.elementwise.ComplexFunctions;
import io.warpbay.engine.scope.ArrayCore;
import io.warpbay.engine.scope.ArrayScope;
import io.warpbay.engine.scope.GraphArray;
import io.warpbay.engine.scope.Primitives;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.compiler.layout.Parts;
import io.warpbay.internal.compiler.layout.ReducedAxes;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Types;
import java.util.Locale;
import java.util.OptionalDouble;

/** Implements {@link StatisticalFunctions}. */
public interface ReductionOps extends ArrayCore {

    @Override
    default NDArray sum(int... axes) {
        return reduce(Reduction.SUM, Promotion.ofTotals(dtype()), OptionalDouble.of(0), axes);
    }

    @Override
    default NDArray prod(int... axes) {
        return reduce(Reduction.PROD, Promotion.ofTotals(dtype()), OptionalDouble.of(1), axes);
    }

    @Override
    default NDArray mean(int... axes) {
        return reduce(Reduction.MEAN, Promotion.ofMeans(dtype()), OptionalDouble.of(Double.NaN), axes);
    }

    @Override
    default NDArray min(int... axes) {
        return reduce(Reduction.MIN, dtype(), OptionalDouble.empty(), axes);
    }

    @Override
    default NDArray max(int... axes) {
        return reduce(Reduction.MAX, dtype(), OptionalDouble.empty(), axes);
    }

    @Override
    default NDArray argmin(int... axes) {
        return reduce(Reduction.ARGMIN, dtype(), OptionalDouble.empty(), axes);
    }

    @Override
    default NDArray argmax(int... axes) {
        return reduce(Reduction.ARGMAX, dtype(), OptionalDouble.empty(), axes);
    }

    @Override
    default NDArray any(int... axes) {
        return reduce(Reduction.MAX, DType.BOOL, OptionalDouble.of(0), axes);
    }

    @Override
    default NDArray all(int... axes) {
        return reduce(Reduction.MIN, DType.BOOL, OptionalDouble.of(1), axes);
    }

    @Override
    default NDArray countNonzero(int... axes) {
        return derive(a -> a.astype(DType.BOOL).sum(axes));
    }

    @Override
    default NDArray var(int... axes) {
        return var(axes, 0);
    }

    @Override
    default NDArray var(int[] axes, double correction) {
        return derive(a -> Deviations.of(precise(a), axes, correction)
                .variance()
                .astype(Parts.typeOf(Promotion.ofMeans(dtype()))));
    }

    @Override
    default NDArray std(int... axes) {
        return std(axes, 0);
    }

    @Override
    default NDArray std(int[] axes, double correction) {
        return derive(a -> Deviations.of(precise(a), axes, correction)
                .standardDeviation()
                .astype(Parts.typeOf(Promotion.ofMeans(dtype()))));
    }

    @Override
    default NDArray logsumexp(int... axes) {
        checkReal("logsumexp");
        return derive(a -> {
            if (size() == 0) {
                return precise(a).sum(axes).log().astype(Parts.typeOf(Promotion.ofMeans(dtype())));
            }
            NDArray greatest = precise(a).max(axes);
            NDArray shift = greatest.isfinite().where(greatest, 0);
            NDArray terms = precise(a).subtract(Axes.restored(shift, a, axes)).exp();
            return GraphArray.of(terms)
                    .total(Reduction.LOG_OF_SUM, 1, axes)
                    .add(shift)
                    .astype(Parts.typeOf(Promotion.ofMeans(dtype())));
        });
    }

    @Override
    default NDArray softmax(int axis) {
        checkReal("softmax");
        return derive(a -> {
            if (size() == 0) {
                Axes.index(axis, ndim());
                return a.astype(Parts.typeOf(Promotion.ofMeans(dtype())));
            }
            NDArray values = precise(a);
            NDArray terms = values.subtract(values.max(axis).expandDims(axis)).exp();
            return terms.multiply(terms.sum(axis).expandDims(axis).reciprocal())
                    .astype(Parts.typeOf(Promotion.ofMeans(dtype())));
        });
    }

    @Override
    default NDArray cumulativeSum(int axis) {
        return cumulativeSum(axis, false);
    }

    @Override
    default NDArray cumulativeSum(int axis, boolean includeInitial) {
        return running(Reduction.SUM, axis, includeInitial);
    }

    @Override
    default NDArray cumulativeProd(int axis) {
        return cumulativeProd(axis, false);
    }

    @Override
    default NDArray cumulativeProd(int axis, boolean includeInitial) {
        return running(Reduction.PROD, axis, includeInitial);
    }

    @Override
    default NDArray cumulativeMax(int axis) {
        return runningExtreme(Reduction.MAX, axis);
    }

    @Override
    default NDArray cumulativeMin(int axis) {
        return runningExtreme(Reduction.MIN, axis);
    }

    @Override
    default NDArray keepDims(Reducer reduction, int... axes) {
        return derive(a -> Axes.restored(reduction.reduce(a, axes), a, axes));
    }

    @Override
    default NDArray diff(int axis) {
        return diff(axis, 1);
    }

    @Override
    default NDArray diff(int axis, int times) {
        if (times < 0) {
            throw new IllegalArgumentException("Differences cannot be taken " + times + " times");
        }
        return derive(a -> {
            NDArray result = a;
            for (long left = Math.min(times, Axes.length(a, axis)); left > 0; left--) {
                try (NDArray whole = result;
                        NDArray later = Axes.cut(whole, axis, Index.from(1));
                        NDArray earlier = Axes.cut(whole, axis, Index.to(-1))) {
                    result = dtype() == DType.BOOL ? later.notEqual(earlier) : later.subtract(earlier);
                }
            }
            return result.copy();
        });
    }

    /** Reduces the values, converted to {@code type}. Over no values it gives {@code identity}, if there is one. */
    private NDArray reduce(Reduction reduction, DType type, OptionalDouble identity, int[] axes) {
        if (type.isComplex() && identity.isEmpty()) {
            throw ComplexFunctions.refusal(reduction.name());
        }
        GraphArray own = GraphArray.of(this);
        ReducedAxes over = own.reducedAxes(axes);
        if (size() > 0) {
            return own.reduced(reduction, 1, over, type);
        }
        ArrayScope owner = own.workScope();
        owner.graph().checkOpen(own.handle());
        if (identity.isEmpty() && layout().select(over.reduced()).size() == 0) {
            throw new IllegalArgumentException("There is no " + reduction.name().toLowerCase(Locale.ROOT)
                    + " over an empty axis of the shape " + layout());
        }
        Layout kept = layout().select(over.kept()).compact();
        if (type.isComplex() && reduction == Reduction.MEAN) {
            Node none = Node.real(Parts.typeOf(type), Double.NaN);
            return owner.defer(kept, nodes -> Node.complex(none, none));
        }
        return owner.full(reduction.findsPosition() ? DType.INT64 : type, kept.shape(), identity.orElse(0));
    }

    private NDArray running(Reduction reduction, int axis, boolean includeInitial) {
        NDArray totals = alongLast(axis, rows -> Primitives.scan(rows.astype(Promotion.ofTotals(dtype())), reduction));
        if (!includeInitial) {
            return totals;
        }
        int at = Axes.index(axis, ndim());
        try (totals;
                NDArray initial = scope().full(
                                totals.dtype(),
                                Axes.spliced(shape(), at, at + 1, 1),
                                reduction == Reduction.SUM ? 0 : 1)) {
            return scope().concat(at, initial, totals);
        }
    }

    /** Devices scan no integers of less than 32 bits. */
    private NDArray runningExtreme(Reduction reduction, int axis) {
        checkReal("A running extreme");
        DType type = dtype().isFloating() || dtype().bytes() >= Integer.BYTES ? dtype() : DType.INT32;
        return alongLast(
                axis, rows -> Primitives.scan(rows.astype(type), reduction).astype(dtype()));
    }

    private static NDArray precise(NDArray array) {
        return array.astype(Types.precise(array.dtype()));
    }

    private void checkReal(String function) {
        if (dtype().isComplex()) {
            throw ComplexFunctions.refusal(function);
        }
    }
}
