package io.warpbay.engine.ops.table;

import io.warpbay.array.DType;
import io.warpbay.array.Groups;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.TableFunctions;
import io.warpbay.engine.graph.Fused;
import io.warpbay.engine.ops.index.Selection;
import io.warpbay.engine.scope.ArrayCore;
import io.warpbay.engine.scope.GraphArray;
import io.warpbay.engine.scope.Primitives;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Temporaries;
import io.warpbay.internal.math.Types;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;

/** Implements {@link TableFunctions}, and the histogram. */
public interface TableOps extends ArrayCore {
    @Override
    default Groups groupBy() {
        return KeyGroups.of(this);
    }

    @Override
    default NDArray bincount() {
        return bincount(0);
    }

    @Override
    default NDArray bincount(long minlength) {
        try (Temporaries temps = Temporaries.on(this)) {
            return temps.keep(asSlots(temps, minlength).counts(temps));
        }
    }

    @Override
    default NDArray bincount(NDArray weights, long minlength) {
        checkVector("The weights", weights);
        try (Temporaries temps = Temporaries.on(this, weights)) {
            return temps.keep(asSlots(temps, minlength).sums(temps, temps.borrow(weights, DType.FLOAT64)));
        }
    }

    @Override
    default NDArray histogram(NDArray edges) {
        if (edges.ndim() != 1 || edges.size() < 2) {
            throw new IllegalArgumentException(
                    "A histogram needs a vector of at least two edges, not the shape " + Axes.shapesOf(edges));
        }
        try (Temporaries temps = Temporaries.on(this, edges)) {
            NDArray limits = temps.borrow(edges);
            // The first and the last slot take what lies outside.
            NDArray slots = limits.searchsorted(this, Side.RIGHT)
                    .subtract(limits.slice(Index.at(-1)).equal(this));
            NDArray counts = temps.scope().zeros(DType.INT64, edges.size() + 1);
            Fused increments = new Fused(
                    layout().compact(),
                    nodes -> Node.put(Op.PUT_SUM, DType.INT64, nodes[0], Node.integer(DType.INT64, 1)),
                    List.of(GraphArray.of(slots).handle()));
            if (size() > 0) {
                Primitives.write(GraphArray.of(counts).scope(), GraphArray.of(counts), increments, null);
            }
            return temps.keep(counts.slice(Index.range(1, -1)).copy());
        }
    }

    @Override
    default NDArray digitize(NDArray bins) {
        return digitize(bins, false);
    }

    @Override
    default NDArray digitize(NDArray bins, boolean right) {
        checkVector("The bins", bins);
        Side side = right ? Side.LEFT : Side.RIGHT;
        return derive(bins, (x, edges) -> {
            if (ascends(edges)) {
                return edges.searchsorted(x, side);
            }
            if (!ascends(edges.flip())) {
                throw new IllegalArgumentException("The bins must ascend or descend, and hold no NaN; sort them");
            }
            return edges.flip().searchsorted(x, side).rsubtract(edges.size());
        });
    }

    @Override
    default NDArray interp(NDArray xp, NDArray fp) {
        return interpolate(xp, fp, (x, value) -> value);
    }

    @Override
    default NDArray interp(NDArray xp, NDArray fp, double left, double right) {
        return interpolate(xp, fp, (x, value) -> {
            NDArray points = x.scope().borrow(xp);
            return x.less(points.slice(Index.at(0)))
                    .where(left, x.greater(points.slice(Index.at(-1))).where(right, value));
        });
    }

    @Override
    default NDArray isin(NDArray values) {
        try (Temporaries temps = Temporaries.on(this, values)) {
            NDArray own = temps.borrow(this);
            NDArray sorted = temps.borrow(values).reshape(-1).sort();
            if (sorted.size() == 0) {
                return temps.keep(temps.scope().zeros(DType.BOOL, shape()));
            }
            // No type holds both int64 and uint64. One that wraps finds a value that it does not equal.
            NDArray sought = dtype().isInteger() && values.dtype().isInteger() ? own.astype(values.dtype()) : own;
            return temps.keep(pick(temps, sorted, sorted.searchsorted(sought).minimum(sorted.size() - 1))
                    .equal(own));
        }
    }

    private NDArray interpolate(NDArray xp, NDArray fp, BinaryOperator<NDArray> withEnds) {
        if (xp.ndim() != 1 || xp.size() == 0 || !Arrays.equals(xp.shape(), fp.shape())) {
            throw new IllegalArgumentException(
                    "The points are two vectors of one length above zero, not the shapes " + Axes.shapesOf(xp, fp));
        }
        try (Temporaries temps = Temporaries.on(this, xp, fp)) {
            NDArray x = temps.borrow(this, DType.FLOAT64);
            NDArray knots = temps.borrow(xp, DType.FLOAT64);
            NDArray values = temps.borrow(fp, fp.dtype().resultType(DType.FLOAT64));
            NDArray next = knots.searchsorted(x, Side.RIGHT);
            NDArray lower = next.subtract(1).maximum(0);
            NDArray upper = next.minimum(xp.size() - 1);
            NDArray start = pick(temps, knots, lower);
            NDArray from = pick(temps, values, lower);
            NDArray to = pick(temps, values, upper);
            // Halved, and not through the values' difference, since either could overflow.
            NDArray fraction = x.multiply(0.5)
                    .subtract(start.multiply(0.5))
                    .divide(pick(temps, knots, upper).multiply(0.5).subtract(start.multiply(0.5)));
            NDArray value = lower.equal(upper)
                    .logicalOr(x.equal(start))
                    .logicalOr(from.equal(to))
                    .where(from, from.multiply(fraction.rsubtract(1)).add(to.multiply(fraction)));
            return temps.keep(withEnds.apply(x, x.isnan().where(Double.NaN, value)));
        }
    }

    private Slots asSlots(Temporaries temps, long minlength) {
        if (ndim() != 1 || Types.isInexact(dtype()) || minlength < 0) {
            throw new IllegalArgumentException("bincount needs a vector of integers and a length of zero or more, not "
                    + dtype() + " of the shape " + layout() + " and " + minlength);
        }
        NDArray places = temps.borrow(this).eval().astype(DType.INT64);
        long[] ends = size() == 0
                ? new long[] {0, -1}
                : temps.scope().stack(0, places.min(), places.max()).toLongArray();
        if (ends[0] < 0 || ends[1] == Long.MAX_VALUE) {
            throw new IllegalArgumentException("bincount counts from zero, but the values reach from " + ends[0]
                    + " to " + ends[1] + "; use groupBy");
        }
        return new Slots(temps.borrow(this, DType.INT64), Math.max(minlength, ends[1] + 1));
    }

    private static boolean ascends(NDArray vector) {
        return vector.slice(Index.to(-1))
                .lessEqual(vector.slice(Index.from(1)))
                .all()
                .toBoolean();
    }

    private static NDArray pick(Temporaries temps, NDArray vector, NDArray positions) {
        return Selection.of(temps, vector, 0, List.of(positions)).read(null);
    }

    private static void checkVector(String name, NDArray array) {
        if (array.ndim() != 1) {
            throw new IllegalArgumentException(name + " must be a vector, not the shape " + Axes.shapesOf(array));
        }
    }
}
