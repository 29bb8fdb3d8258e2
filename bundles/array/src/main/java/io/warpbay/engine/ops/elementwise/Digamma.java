package io.warpbay.engine.ops.elementwise;

import io.warpbay.internal.compiler.kernel.Op;

/**
 * The digamma function of a float64, as its difference from the value at its positive root. Each term then has the
 * distance from the root as a factor, so none cancels another.
 */
final class Digamma {
    private static final double ROOT = 1.4616321449683622;
    /** What rounding has taken from it. */
    private static final double REST_OF_ROOT = 9.549995429965697e-17;
    /** The steps of the recurrence, after which the asymptotic series has all digits. */
    private static final int SHIFT = 10;
    /** That series less the logarithm, by falling powers of {@code 1 / x} down to the first. */
    private static final double[] SERIES = {
        -1.0 / 12, 0, 691.0 / 32_760, 0, -1.0 / 132, 0, 1.0 / 240, 0, -1.0 / 252, 0, 1.0 / 120, 0, -1.0 / 12, -0.5
    };

    private Digamma() {}

    static RealValue of(RealValue x) {
        RealValue isNegative = x.isBelow(0);
        RealValue value = ofPositive(isNegative.pick(x.negated().plus(1), x));
        RealValue fraction = x.minus(x.then(Op.ROUND));
        RealValue reflected =
                value.minus(x.constant(Math.PI).over(fraction.times(Math.PI).then(Op.TAN)));
        RealValue belowZero = fraction.is(0).pick(x.constant(Double.NaN), reflected);
        return x.is(0).pick(x.constant(-1).over(x), isNegative.pick(belowZero, value));
    }

    private static RealValue ofPositive(RealValue x) {
        RealValue distance = x.plus(-ROOT).plus(-REST_OF_ROOT);
        RealValue inverse = x.constant(1).over(x.plus(SHIFT));
        double inverseAtRoot = 1 / (ROOT + SHIFT);
        // Horner's rule at the root gives the coefficients of the series' divided difference.
        double coefficient = SERIES[0];
        RealValue slope = x.constant(coefficient);
        for (int i = 1; i < SERIES.length; i++) {
            coefficient = coefficient * inverseAtRoot + SERIES[i];
            slope = slope.times(inverse).plus(coefficient);
        }
        RealValue relative = distance.times(inverseAtRoot);
        RealValue sum = relative.then(Op.LOG1P).minus(slope.times(relative.times(inverse)));
        for (int k = SHIFT - 1; k >= 0; k--) {
            sum = sum.plus(distance.times(1 / (ROOT + k)).over(x.plus(k)));
        }
        return x.isInfinite().pick(x, sum);
    }
}
