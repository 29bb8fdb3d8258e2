package io.warpbay.engine;

import io.warpbay.engine.graph.Node;
import io.warpbay.internal.backend.Op;
import java.util.function.UnaryOperator;

/**
 * A complex value as two real ones. Its functions are written once, here, so a device needs only to join and split
 * parts. The inverse functions follow Kahan's "Branch Cuts for Complex Elementary Functions".
 */
record Complex(Part x, Part y) {
    /** From here on {@code tanh} is one in double precision. */
    private static final double SATURATED = 22;

    static Complex of(Node value) {
        return new Complex(new Part(value.real()), new Part(value.imaginary()));
    }

    Node node() {
        return Node.complex(x.node(), y.node());
    }

    Complex plus(Complex other) {
        return new Complex(x.plus(other.x), y.plus(other.y));
    }

    Complex minus(Complex other) {
        return new Complex(x.minus(other.x), y.minus(other.y));
    }

    Complex times(Complex other) {
        return new Complex(
                x.times(other.x).minus(y.times(other.y)), x.times(other.y).plus(y.times(other.x)));
    }

    /** Smith's method, which overflows only where the quotient does. */
    Complex over(Complex divisor) {
        Part steep = divisor.x.then(Op.ABS).with(Op.LESS, divisor.y.then(Op.ABS));
        Complex top = choose(steep, overI(), this);
        Complex bottom = choose(steep, divisor.overI(), divisor);
        Part ratio = bottom.x.is(0).pick(x.constant(0), bottom.y.over(bottom.x));
        Part scale = bottom.x.plus(bottom.y.times(ratio));
        return new Complex(top.x.plus(top.y.times(ratio)), top.y.minus(top.x.times(ratio)))
                .each(part -> part.over(scale));
    }

    Complex pow(Complex exponent) {
        Complex zero = real(0);
        Part vanishes = isZero().with(Op.AND, x.constant(0).with(Op.LESS, exponent.x));
        return choose(
                exponent.isZero(),
                real(1),
                choose(vanishes, zero, exponent.times(log()).exp()));
    }

    Complex each(UnaryOperator<Part> function) {
        return new Complex(function.apply(x), function.apply(y));
    }

    Complex conj() {
        return new Complex(x, y.negated());
    }

    Complex real(double value) {
        return new Complex(x.constant(value), x.constant(0));
    }

    Part abs() {
        return x.with(Op.HYPOT, y);
    }

    Part isZero() {
        return x.is(0).with(Op.AND, y.is(0));
    }

    Complex sign() {
        Part length = abs();
        return choose(isZero(), real(0), each(part -> part.over(length)));
    }

    Complex sqrt() {
        // Scaled down where the sum could overflow.
        Part large = x.constant(1).with(Op.LESS, x.then(Op.ABS).plus(y.then(Op.ABS)));
        Part scale = large.pick(x.constant(0.25), x.constant(4));
        Complex scaled = each(part -> part.times(scale));
        Part greater = scaled.x
                .then(Op.ABS)
                .plus(scaled.abs())
                .times(0.5)
                .then(Op.SQRT)
                .over(scale.then(Op.SQRT));
        Part lesser = greater.is(0).pick(greater, y.then(Op.ABS).over(greater).times(0.5));
        Complex root = choose(x.isBelow(0), new Complex(lesser, greater), new Complex(greater, lesser));
        return choose(y.isInfinite(), new Complex(y.then(Op.ABS), y), new Complex(root.x, root.y.with(Op.COPYSIGN, y)));
    }

    Complex exp() {
        Part length = x.then(Op.EXP);
        return withLimit(new Complex(length.times(y.then(Op.COS)), timesSine(length)), length);
    }

    Complex expm1() {
        Part half = y.times(0.5).then(Op.SIN);
        Part real =
                x.then(Op.EXPM1).times(y.then(Op.COS)).minus(half.times(half).times(2));
        return withLimit(new Complex(real.plus(0), timesSine(x.then(Op.EXP))), x.then(Op.EXPM1));
    }

    Complex log() {
        Part greater = x.then(Op.ABS).with(Op.MAXIMUM, y.then(Op.ABS));
        Part lesser = x.then(Op.ABS).with(Op.MINIMUM, y.then(Op.ABS));
        // Near the unit circle, rounding the length would lose the logarithm's leading digits.
        Part near = greater.plus(-1)
                .times(greater.plus(1))
                .plus(lesser.times(lesser))
                .then(Op.LOG1P)
                .times(0.5);
        return new Complex(
                greater.plus(-1).then(Op.ABS).isBelow(0.5).pick(near, abs().then(Op.LOG)), y.with(Op.ATAN2, x));
    }

    Complex log1p() {
        Complex far = new Complex(x.plus(1), y).log();
        Part near = x.times(x.plus(2)).plus(y.times(y)).then(Op.LOG1P).times(0.5);
        return new Complex(abs().isBelow(0.5).pick(near, far.x), far.y);
    }

    Complex sinh() {
        Part real = x.then(Op.SINH).times(y.then(Op.COS));
        Part extreme = x.is(0).with(Op.OR, x.isInfinite());
        return new Complex(y.isFinite().pick(real, extreme.pick(x, real)), timesSine(x.then(Op.COSH)));
    }

    Complex cosh() {
        Part real = x.then(Op.COSH).times(y.then(Op.COS));
        Part imaginary = y.is(0).pick(y.times(x.signing(1)), x.then(Op.SINH).times(y.then(Op.SIN)));
        return choose(
                y.isFinite(),
                new Complex(real, imaginary),
                new Complex(x.isInfinite().pick(x.then(Op.ABS), real), x.is(0).pick(x, imaginary)));
    }

    Complex tanh() {
        Part tan = y.then(Op.TAN);
        Part secant2 = tan.times(tan).plus(1);
        Part sinh = x.then(Op.SINH);
        Part scale = secant2.times(sinh).times(sinh).plus(1);
        Part decay = x.then(Op.ABS).times(-2).then(Op.EXP);
        Complex value = choose(
                x.constant(SATURATED).with(Op.LESS, x.then(Op.ABS)),
                new Complex(x.signing(1), tan.over(secant2).times(4).times(decay)),
                new Complex(
                        secant2.times(x.then(Op.COSH)).times(sinh).over(scale),
                        y.is(0).pick(y, tan.over(scale))));
        Complex withoutAngle = new Complex(x.is(0).pick(x, tan), tan);
        return choose(
                y.isFinite(), value, choose(x.isInfinite(), new Complex(x.signing(1), y.signing(0)), withoutAngle));
    }

    Complex sin() {
        return timesI().sinh().overI();
    }

    Complex cos() {
        return timesI().cosh();
    }

    Complex tan() {
        return timesI().tanh().overI();
    }

    Complex asin() {
        Complex below = oneMinus().sqrt();
        Complex above = onePlus().sqrt();
        return choose(
                isInfinite(),
                new Complex(x.with(Op.ATAN2, y.then(Op.ABS)), y.signing(Double.POSITIVE_INFINITY)),
                new Complex(
                        x.is(0).pick(x, x.with(Op.ATAN2, below.times(above).x)),
                        below.conj().times(above).y.then(Op.ASINH)));
    }

    Complex acos() {
        Complex below = oneMinus().sqrt();
        Complex above = onePlus().sqrt();
        return choose(
                isInfinite(),
                new Complex(
                        y.then(Op.ABS).with(Op.ATAN2, x),
                        y.signing(Double.POSITIVE_INFINITY).negated()),
                new Complex(
                        x.is(0)
                                .pick(
                                        x.constant(Math.PI / 2),
                                        below.x.with(Op.ATAN2, above.x).times(2)),
                        above.conj().times(below).y.then(Op.ASINH)));
    }

    Complex atan() {
        return timesI().atanh().overI();
    }

    Complex asinh() {
        return timesI().asin().overI();
    }

    Complex acosh() {
        Complex below = new Complex(x.plus(-1), y).sqrt();
        Complex above = onePlus().sqrt();
        return choose(
                isInfinite(),
                new Complex(x.constant(Double.POSITIVE_INFINITY), y.with(Op.ATAN2, x)),
                new Complex(
                        below.conj().times(above).x.then(Op.ASINH),
                        x.is(0)
                                .pick(
                                        y.signing(Math.PI / 2),
                                        below.y.with(Op.ATAN2, above.x).times(2))));
    }

    Complex atanh() {
        // The real part is odd in x, and cancels nothing on the positive side.
        Part size = x.then(Op.ABS);
        Part gap = x.constant(1).minus(size);
        Part distance = gap.with(Op.HYPOT, y);
        Part real = size.over(distance).over(distance).times(4).then(Op.LOG1P).times(0.25);
        Part imaginary = y.times(2)
                .with(Op.ATAN2, gap.times(size.plus(1)).minus(y.times(y)))
                .times(0.5);
        return choose(
                isInfinite(),
                new Complex(x.signing(0), y.isNaN().pick(y, y.signing(Math.PI / 2))),
                new Complex(x.is(0).pick(x, real.with(Op.COPYSIGN, x)), imaginary));
    }

    private Part isInfinite() {
        return x.isInfinite().with(Op.OR, y.isInfinite());
    }

    /** Where the real part is infinite, an exponential has the limit of the real one, also without an angle. */
    private Complex withLimit(Complex value, Part limit) {
        Complex withoutAngle = new Complex(limit, x.isBelow(0).pick(y.signing(0), value.y));
        return choose(y.isFinite(), value, choose(x.isInfinite(), withoutAngle, value));
    }

    private static Complex choose(Part condition, Complex ifTrue, Complex ifFalse) {
        return new Complex(condition.pick(ifTrue.x, ifFalse.x), condition.pick(ifTrue.y, ifFalse.y));
    }

    /** Keeps a real argument's result real, also where the factor is infinite. */
    private Part timesSine(Part factor) {
        return y.is(0).pick(y, factor.times(y.then(Op.SIN)));
    }

    private Complex onePlus() {
        return new Complex(x.plus(1), y);
    }

    private Complex oneMinus() {
        return new Complex(x.constant(1).minus(x), y.negated());
    }

    /** A GPU's negation leaves the sign of a NaN open, which could then show in that of a zero. */
    private Complex timesI() {
        return new Complex(y.with(Op.COPYSIGN, y.signing(1).negated()), x);
    }

    private Complex overI() {
        return new Complex(y, x.negated());
    }
}
