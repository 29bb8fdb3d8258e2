package io.warpbay.engine.ops.random;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.RandomFunctions;
import io.warpbay.array.Scope;
import io.warpbay.array.SortingFunctions;
import io.warpbay.engine.ops.index.Selection;
import io.warpbay.engine.scope.ArrayScope;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Temporaries;
import io.warpbay.internal.math.Types;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;

/** Implements {@link RandomFunctions}. */
public interface RandomOps extends Scope {
    /** Returns the most recently opened of this scope and the arrays', which must be on its device. */
    Scope newestWith(NDArray... arrays);

    @Override
    default NDArray uniform(RandomGenerator seeds, DType dtype, long... shape) {
        return draw(this, seeds).uniform(real(dtype), shape);
    }

    @Override
    default NDArray normal(RandomGenerator seeds, DType dtype, long... shape) {
        Node deviation = Node.number(Types.precise(real(dtype)), 1);
        return draw(this, seeds)
                .of(shape, bits -> Node.apply(Op.DRAW_NORMAL, bits, deviation).as(dtype));
    }

    @Override
    default NDArray integers(RandomGenerator seeds, long low, long high, long... shape) {
        if (low >= high) {
            throw new IllegalArgumentException(
                    "No integer lies from " + low + " up to " + high + "; the upper end is left out");
        }
        return draw(this, seeds).integers(low, high - low, shape);
    }

    @Override
    default NDArray exponential(RandomGenerator seeds, DType dtype, long... shape) {
        return gamma(seeds, 1, dtype, shape);
    }

    @Override
    default NDArray gamma(RandomGenerator seeds, double alpha, DType dtype, long... shape) {
        DType type = real(dtype);
        Node given = Parameter.ALPHA.checked(alpha);
        return draw(this, seeds)
                .of(shape, bits -> Node.apply(Op.DRAW_GAMMA, bits, given).as(type));
    }

    @Override
    default NDArray gamma(RandomGenerator seeds, NDArray alpha) {
        try (Temporaries temps = Temporaries.in(newestWith(alpha))) {
            NDArray given = Parameter.ALPHA.checked(temps, alpha);
            DType type = alpha.dtype().isFloating() ? alpha.dtype() : DType.FLOAT64;
            return temps.keep(draw(temps.scope(), seeds).from(Op.DRAW_GAMMA, type, alpha.shape(), given));
        }
    }

    @Override
    default NDArray poisson(RandomGenerator seeds, double mean, long... shape) {
        Node given = Parameter.MEAN.checked(mean);
        return draw(this, seeds)
                .of(shape, bits -> Node.apply(Op.DRAW_POISSON, bits, given).as(DType.INT64));
    }

    @Override
    default NDArray poisson(RandomGenerator seeds, NDArray mean) {
        try (Temporaries temps = Temporaries.in(newestWith(mean))) {
            NDArray given = Parameter.MEAN.checked(temps, mean);
            return temps.keep(draw(temps.scope(), seeds).from(Op.DRAW_POISSON, DType.INT64, mean.shape(), given));
        }
    }

    @Override
    default NDArray binomial(RandomGenerator seeds, long trials, double p, long... shape) {
        Node count = Parameter.TRIALS.checked((double) trials);
        Node chance = Parameter.CHANCE.checked(p);
        return draw(this, seeds)
                .of(
                        shape,
                        bits -> Node.apply(Op.DRAW_BINOMIAL, bits, count, chance)
                                .as(DType.INT64));
    }

    @Override
    default NDArray binomial(RandomGenerator seeds, NDArray trials, NDArray p) {
        long[] shape = Layout.broadcast(Layout.of(trials.shape()), Layout.of(p.shape()))
                .shape();
        try (Temporaries temps = Temporaries.in(newestWith(trials, p))) {
            NDArray count = Parameter.TRIALS.checked(temps, trials);
            NDArray chance = Parameter.CHANCE.checked(temps, p);
            return temps.keep(draw(temps.scope(), seeds).from(Op.DRAW_BINOMIAL, DType.INT64, shape, count, chance));
        }
    }

    @Override
    default NDArray permutation(RandomGenerator seeds, long count) {
        try (NDArray keys = draw(this, seeds).of(new long[] {count}, UnaryOperator.identity())) {
            return keys.argsort();
        }
    }

    @Override
    default NDArray permutation(RandomGenerator seeds, NDArray rows) {
        try (Temporaries temps = Temporaries.in(newestWith(rows))) {
            return pick(temps, rows, temps.scope().permutation(seeds, Axes.length(rows, 0)));
        }
    }

    @Override
    default NDArray choice(RandomGenerator seeds, NDArray rows, long... shape) {
        long count = Axes.length(rows, 0);
        if (count == 0 && Layout.of(shape).size() > 0) {
            throw new IllegalArgumentException("There is no row to draw in the shape " + Axes.shapesOf(rows));
        }
        try (Temporaries temps = Temporaries.in(newestWith(rows))) {
            return pick(temps, rows, temps.scope().integers(seeds, 0, Math.max(1, count), shape));
        }
    }

    @Override
    default NDArray choice(RandomGenerator seeds, NDArray rows, NDArray weights, boolean replace, long... shape) {
        if (weights.ndim() != 1 || weights.size() != Axes.length(rows, 0)) {
            throw new IllegalArgumentException(
                    "Each row needs one weight, but the shapes are " + Axes.shapesOf(rows, weights));
        }
        long wanted = Layout.of(shape).size();
        try (Temporaries temps = Temporaries.in(newestWith(rows, weights))) {
            NDArray given = Parameter.WEIGHT.checked(temps, weights);
            long possible = given.countNonzero().toLong();
            if (possible < (replace ? Math.min(1, wanted) : wanted)) {
                throw new IllegalArgumentException("Only " + possible + " weights are above zero, so " + wanted
                        + " rows cannot be drawn" + (replace ? "" : " without replacement"));
            }
            if (wanted == 0) {
                return pick(temps, rows, temps.scope().zeros(DType.INT64, shape));
            }
            NDArray shares = given.divide(given.max());
            return pick(
                    temps,
                    rows,
                    (replace ? withReplacement(seeds, shares, wanted) : withoutReplacement(seeds, shares, wanted))
                            .reshape(shape));
        }
    }

    /** In whole numbers, whose running sums do not depend on the device's order. */
    private static NDArray withReplacement(RandomGenerator seeds, NDArray shares, long count) {
        double unit = Math.scalb(1.0, Long.numberOfLeadingZeros(shares.size()) - 1);
        NDArray ends = shares.multiply(unit).ceil().astype(DType.INT64).cumulativeSum(0);
        return ends.searchsorted(
                shares.scope().integers(seeds, 0, ends.slice(Index.at(-1)).toLong(), count),
                SortingFunctions.Side.RIGHT);
    }

    /** Each row waits an exponential time at the rate of its weight, and the first to come are drawn. */
    private static NDArray withoutReplacement(RandomGenerator seeds, NDArray shares, long count) {
        return shares.divide(shares.scope().exponential(seeds, DType.FLOAT64, shares.size()))
                .topK(count, 0)
                .indices();
    }

    private static NDArray pick(Temporaries temps, NDArray rows, NDArray positions) {
        return temps.keep(Selection.of(temps, rows, 0, List.of(positions)).read(null));
    }

    private static Draw draw(Scope scope, RandomGenerator seeds) {
        return Draw.next((ArrayScope) scope, seeds);
    }

    private static DType real(DType type) {
        if (!type.isFloating()) {
            throw new IllegalArgumentException("This distribution needs a real floating-point type, not " + type
                    + "; for whole numbers, use integers");
        }
        return type;
    }
}
