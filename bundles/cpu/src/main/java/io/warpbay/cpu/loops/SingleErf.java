package io.warpbay.cpu.loops;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.Erf;

/** The error function of float32, whose tables are made when it is first used. */
final class SingleErf {
    private static final int STEPS = 128;

    /** From here on, erf rounds to one. */
    private static final int END = 4;

    private static final double[] VALUES = table(Erf::value);
    private static final double[] SLOPES = table(x -> 2 / Math.sqrt(Math.PI) * StrictMath.exp(-x * x));

    private SingleErf() {}

    /** Taylor's series around the nearest point of a table. It is right to 10 digits before it is rounded. */
    static float of(float x) {
        double size = Math.abs(x);
        if (!(size < END)) {
            return Math.signum(x);
        }
        int step = (int) (size * STEPS + 0.5);
        double near = step * (1.0 / STEPS);
        double rest = size - near;
        double series = rest * (1 + rest * (rest * (2 * near * near - 1) * (1.0 / 3) - near));
        return Math.copySign((float) (VALUES[step] + SLOPES[step] * series), x);
    }

    private static double[] table(DoubleUnaryOperator function) {
        return IntStream.rangeClosed(0, END * STEPS)
                .mapToDouble(step -> function.applyAsDouble((double) step / STEPS))
                .toArray();
    }
}
