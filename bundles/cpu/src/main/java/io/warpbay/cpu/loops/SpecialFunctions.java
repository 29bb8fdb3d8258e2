package io.warpbay.cpu.loops;

import io.warpbay.internal.compiler.kernel.Op;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.gamma.Erf;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.InverseErf;
import org.apache.commons.numbers.gamma.InverseErfc;
import org.apache.commons.numbers.gamma.LogGamma;

/** SciPy's special functions, from Commons Numbers'. */
final class SpecialFunctions {
    private static final double ROOT_OF_HALF = Math.sqrt(0.5);
    /** What rounding has taken from it. */
    private static final double REST_OF_ROOT = -4.833646656726457e-17;

    private SpecialFunctions() {}

    static DoubleUnaryOperator of(Op op) {
        return switch (op) {
            case ERF -> Erf::value;
            case ERFC -> Erfc::value;
            case ERFINV -> x -> Math.copySign(InverseErf.value(x), x);
            case GAMMALN -> SpecialFunctions::gammaln;
            case NDTR -> SpecialFunctions::ndtr;
            case NDTRI -> p -> 0 - InverseErfc.value(2 * p) / ROOT_OF_HALF;
            default -> throw new IllegalArgumentException(op + " is no function of one real number");
        };
    }

    private static double gammaln(double x) {
        return Double.isInfinite(x) || (x <= 0 && x == Math.rint(x))
                ? Double.POSITIVE_INFINITY
                : LogGamma.value(x, new int[1]);
    }

    /** The far tail would magnify the rounding of the argument a thousand times, so that is taken back. */
    private static double ndtr(double x) {
        double t = -x * ROOT_OF_HALF;
        double tail = Erfc.value(t) / 2;
        return t > 2 && tail > 0
                ? tail - tail * (2 * t + 1 / t) * (Math.fma(-x, ROOT_OF_HALF, -t) - x * REST_OF_ROOT)
                : tail;
    }
}
