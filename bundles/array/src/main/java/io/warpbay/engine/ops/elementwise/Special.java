package io.warpbay.engine.ops.elementwise;

import io.warpbay.array.DType;
import io.warpbay.engine.expression.Formula;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.math.Types;
import java.util.Locale;

/** The special functions, in terms of a device's operations. */
enum Special implements Formula {
    ERF,
    ERFC,
    ERFINV,
    NDTR,
    NDTRI,
    GAMMALN,
    DIGAMMA,
    EXPIT,
    LOGIT;

    @Override
    public Node of(Node... operands) {
        DType given = operands[0].type();
        if (given.isComplex()) {
            throw ComplexFunctions.refusal(name().toLowerCase(Locale.ROOT));
        }
        RealValue x = new RealValue(operands[0].as(this == DIGAMMA ? DType.FLOAT64 : Types.precise(given)));
        RealValue value = switch (this) {
            case ERF -> x.then(Op.ERF);
            case ERFC -> x.then(Op.ERFC);
            case ERFINV -> x.then(Op.ERFINV);
            case NDTR -> x.then(Op.NDTR);
            case NDTRI -> x.then(Op.NDTRI);
            case GAMMALN -> x.then(Op.GAMMALN);
            case DIGAMMA -> Digamma.of(x);
            case EXPIT -> expit(x);
            case LOGIT -> logit(x);
        };
        return value.node().as(given.isFloating() ? given : DType.FLOAT64);
    }

    private static RealValue expit(RealValue x) {
        RealValue small = x.then(Op.ABS).negated().then(Op.EXP);
        return x.isBelow(0).pick(small, x.constant(1)).over(small.plus(1));
    }

    /** Near a half the quotient would lose the result's digits, and from a quarter on {@code 2p - 1} is exact. */
    private static RealValue logit(RealValue p) {
        return p.isBelow(0.25)
                .pick(
                        p.over(p.negated().plus(1)).then(Op.LOG),
                        p.times(2).plus(-1).then(Op.ATANH).times(2));
    }
}
