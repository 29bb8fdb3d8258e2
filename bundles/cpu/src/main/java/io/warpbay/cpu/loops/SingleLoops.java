package io.warpbay.cpu.loops;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Step;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.Erf;

/** The commonest float32 operations in single precision, which spares widening and rounding them. */
final class SingleLoops {
    private static final Set<Op> OPS =
            EnumSet.of(Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.DIVIDE, Op.SQRT, Op.NEGATIVE, Op.ABS, Op.EXP, Op.ERF);

    private static final int STEP_BITS = 8;
    private static final int STEPS = 1 << STEP_BITS;
    private static final double STEP = StrictMath.log(2) / STEPS;
    private static final long[] POWERS = IntStream.range(0, STEPS)
            .mapToLong(step -> Double.doubleToLongBits(StrictMath.pow(2, (double) step / STEPS)))
            .toArray();

    /** Adding it rounds to a whole number, which then stands in the low bits. */
    private static final double ROUNDER = 0x1.8p52;

    private static final int ERF_STEPS = 128;

    /** From here on, erf rounds to one. */
    private static final int ERF_END = 4;

    private static final double[] ERF_VALUES = erfTable(Erf::value);
    private static final double[] ERF_SLOPES = erfTable(x -> 2 / Math.sqrt(Math.PI) * StrictMath.exp(-x * x));

    private SingleLoops() {}

    static boolean has(Step step) {
        return step.type() == DType.FLOAT32 && OPS.contains(step.op());
    }

    static void apply(Op op, float[] a, float[] b, float[] result, int count) {
        switch (op) {
            case ADD -> {
                for (int i = 0; i < count; i++) {
                    result[i] = a[i] + b[i];
                }
            }
            case SUBTRACT -> {
                for (int i = 0; i < count; i++) {
                    result[i] = a[i] - b[i];
                }
            }
            case MULTIPLY -> {
                for (int i = 0; i < count; i++) {
                    result[i] = a[i] * b[i];
                }
            }
            case DIVIDE -> {
                for (int i = 0; i < count; i++) {
                    result[i] = a[i] / b[i];
                }
            }
            case SQRT -> {
                for (int i = 0; i < count; i++) {
                    result[i] = (float) Math.sqrt(a[i]);
                }
            }
            case NEGATIVE -> {
                for (int i = 0; i < count; i++) {
                    result[i] = -a[i];
                }
            }
            case ABS -> {
                for (int i = 0; i < count; i++) {
                    result[i] = Math.abs(a[i]);
                }
            }
            case ERF -> {
                for (int i = 0; i < count; i++) {
                    result[i] = erf(a[i]);
                }
            }
            default -> {
                for (int i = 0; i < count; i++) {
                    result[i] = exp(a[i]);
                }
            }
        }
    }

    /** A power of two from a table, times a short series. It is right to 13 digits before it is rounded. */
    static float exp(float x) {
        if (!(Math.abs(x) < 128)) {
            return (float) Math.exp(x);
        }
        double shifted = x * (1 / STEP) + ROUNDER;
        int steps = (int) Double.doubleToRawLongBits(shifted);
        double rest = x - (shifted - ROUNDER) * STEP;
        double power = Double.longBitsToDouble(POWERS[steps & (STEPS - 1)] + ((long) (steps >> STEP_BITS) << 52));
        return (float) (power * (1 + rest + rest * rest * (0.5 + rest * (1.0 / 6))));
    }

    /** Taylor's series around the nearest point of a table. It is right to 10 digits before it is rounded. */
    static float erf(float x) {
        double size = Math.abs(x);
        if (!(size < ERF_END)) {
            return Math.signum(x);
        }
        int step = (int) (size * ERF_STEPS + 0.5);
        double near = step * (1.0 / ERF_STEPS);
        double rest = size - near;
        double series = rest * (1 + rest * (rest * (2 * near * near - 1) * (1.0 / 3) - near));
        return Math.copySign((float) (ERF_VALUES[step] + ERF_SLOPES[step] * series), x);
    }

    private static double[] erfTable(DoubleUnaryOperator function) {
        return IntStream.rangeClosed(0, ERF_END * ERF_STEPS)
                .mapToDouble(step -> function.applyAsDouble((double) step / ERF_STEPS))
                .toArray();
    }
}
