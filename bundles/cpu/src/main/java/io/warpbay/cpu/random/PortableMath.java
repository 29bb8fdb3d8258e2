package io.warpbay.cpu.random;

import java.util.stream.IntStream;

/**
 * Functions made of exactly rounded arithmetic alone. Java's own and CUDA's differ in their last bits. A logarithm's
 * argument is positive and not subnormal.
 */
final class PortableMath {
    private static final double LN2 = 0.6931471805599453;
    private static final double[] ODD_INVERSES =
            IntStream.rangeClosed(0, 10).mapToDouble(k -> 1.0 / (2 * k + 1)).toArray();
    private static final double[] SINE_FACTORS = IntStream.rangeClosed(0, 10)
            .mapToDouble(k -> 1.0 / (2 * k * (2 * k + 1)))
            .toArray();

    private PortableMath() {}

    /** Subtracting the bits of the root of a half leaves a mantissa between that and the root of two. */
    static double log(double x) {
        long exponent = (Double.doubleToRawLongBits(x) - 0x3fe6a09e667f3bcdL) >> 52;
        double m = Double.longBitsToDouble(Double.doubleToRawLongBits(x) - (exponent << 52));
        return (double) exponent * LN2 + twiceAtanh((m - 1) / (m + 1));
    }

    static float log(float x) {
        int exponent = (Float.floatToRawIntBits(x) - 0x3f3504f3) >> 23;
        float m = Float.intBitsToFloat(Float.floatToRawIntBits(x) - (exponent << 23));
        float s = (m - 1) / (m + 1);
        float sum = 0;
        for (int k = 4; k >= 0; k--) {
            sum = sum * (s * s) + (float) ODD_INVERSES[k];
        }
        return (float) exponent * (float) LN2 + 2 * s * sum;
    }

    static double log1p(double x) {
        return Math.abs(x) < 0.25 ? twiceAtanh(x / (2 + x)) : log(1 + x);
    }

    /** For an argument of zero or less. The power of two comes in two factors, since it may be subnormal. */
    static double exp(double x) {
        double bounded = x > -800 ? x : -800;
        double whole = Math.rint(bounded / LN2);
        double rest = bounded - whole * 0x1.62e42feep-1 - whole * 0x1.a39ef35793c76p-33;
        double sum = 1;
        for (int k = 13; k > 0; k--) {
            sum = 1 + sum * rest * (1.0 / k);
        }
        return sum * Double.longBitsToDouble(((long) whole + 1535) << 52) * 0x1p-512;
    }

    /** For at most a right angle. */
    static double sin(double x) {
        double sum = 1;
        for (int k = 10; k > 0; k--) {
            sum = 1 - sum * (x * x) * SINE_FACTORS[k];
        }
        return x * sum;
    }

    static float sin(float x) {
        float sum = 1;
        for (int k = 6; k > 0; k--) {
            sum = 1 - sum * (x * x) * (float) SINE_FACTORS[k];
        }
        return x * sum;
    }

    private static double twiceAtanh(double s) {
        double sum = 0;
        for (int k = 10; k >= 0; k--) {
            sum = sum * (s * s) + ODD_INVERSES[k];
        }
        return 2 * s * sum;
    }
}
