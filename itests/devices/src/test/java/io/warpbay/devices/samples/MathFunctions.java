package io.warpbay.devices.samples;

import io.warpbay.array.LambdaFunctions.DoubleBinary;
import java.util.List;

/**
 * The functions of {@link Math}, with the sum of the errors that Java and CUDA document, in units of the last place.
 */
public record MathFunctions(String name, double ulps, DoubleBinary function) {
    public static final List<MathFunctions> ALL = List.of(
            new MathFunctions("sin", 3, (x, y) -> Math.sin(x)),
            new MathFunctions("cos", 3, (x, y) -> Math.cos(x)),
            new MathFunctions("tan", 3, (x, y) -> Math.tan(x)),
            new MathFunctions("asin", 3, (x, y) -> Math.asin(x)),
            new MathFunctions("acos", 3, (x, y) -> Math.acos(x)),
            new MathFunctions("atan", 3, (x, y) -> Math.atan(x)),
            new MathFunctions("atan2", 4, Math::atan2),
            new MathFunctions("sinh", 4.5, (x, y) -> Math.sinh(x)),
            new MathFunctions("cosh", 3.5, (x, y) -> Math.cosh(x)),
            new MathFunctions("tanh", 3.5, (x, y) -> Math.tanh(x)),
            new MathFunctions("exp", 2, (x, y) -> Math.exp(x)),
            new MathFunctions("expm1", 2, (x, y) -> Math.expm1(x)),
            new MathFunctions("log", 2, (x, y) -> Math.log(x)),
            new MathFunctions("log10", 2, (x, y) -> Math.log10(x)),
            new MathFunctions("log1p", 2, (x, y) -> Math.log1p(x)),
            new MathFunctions("cbrt", 2, (x, y) -> Math.cbrt(x)),
            new MathFunctions("pow", 3, Math::pow),
            new MathFunctions("hypot", 3, Math::hypot),
            new MathFunctions("whole powers", 0, (x, y) -> Math.pow((int) x % 10, Math.abs((int) y % 17))),
            new MathFunctions("powers of ten", 0, (x, y) -> Math.log10(Math.pow(10, Math.abs((int) x % 23)))),
            new MathFunctions("sqrt", 0, (x, y) -> Math.sqrt(x) + (float) Math.sqrt((float) y)),
            new MathFunctions("ceil", 0, (x, y) -> Math.ceil(x)),
            new MathFunctions("floor", 0, (x, y) -> Math.floor(x)),
            new MathFunctions("rint", 0, (x, y) -> Math.rint(x)),
            new MathFunctions("round", 0, (x, y) -> Math.round(x) ^ Math.round((float) y)),
            new MathFunctions("IEEEremainder", 0, Math::IEEEremainder),
            new MathFunctions("min", 0, Math::min),
            new MathFunctions("max", 0, Math::max),
            new MathFunctions("signum", 0, (x, y) -> Math.signum(x) * Math.signum((float) y)),
            new MathFunctions("copySign", 0, (x, y) -> y != y ? 0 : Math.copySign(x, y)),
            new MathFunctions("scalb", 0, (x, y) -> y > 0 ? Math.scalb(x, (int) y) : Math.scalb((float) x, (int) y)),
            new MathFunctions("ulp", 0, (x, y) -> Math.ulp(x) + Math.ulp((float) y)),
            new MathFunctions("getExponent", 0, (x, y) -> Math.getExponent(x) * 999 + Math.getExponent((float) y)),
            new MathFunctions("nextAfter", 0, Math::nextAfter),
            new MathFunctions("nextUp", 0, (x, y) -> y > 0 ? Math.nextUp(x) : Math.nextDown((float) x)),
            new MathFunctions("angles", 0, (x, y) -> y > 0 ? Math.toRadians(x) : Math.toDegrees(x)),
            new MathFunctions(
                    "floorDiv",
                    0,
                    (x, y) -> Math.floorDiv((long) x, (long) y | 1) + Math.floorMod((int) x, (int) y | 1)),
            new MathFunctions(
                    "exact",
                    0,
                    (x, y) -> Math.addExact(Math.multiplyExact((long) (int) x, (int) y), Math.toIntExact((short) x))),
            new MathFunctions("multiplyHigh", 0, (x, y) -> Math.multiplyHigh((long) x, (long) y)),
            new MathFunctions(
                    "bits",
                    0,
                    (x, y) -> Long.bitCount((long) x)
                            + 64 * Long.numberOfLeadingZeros((long) y)
                            + 4096 * Integer.numberOfTrailingZeros((int) x)
                            + Integer.rotateLeft(Integer.reverse((int) y), 7)));

    @Override
    public String toString() {
        return name;
    }
}
