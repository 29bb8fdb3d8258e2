package io.warpbay.cpu.loops;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Step;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.IntStream;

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

    private SingleLoops() {}

    static boolean has(Step step) {
        return step.type() == DType.FLOAT32 && OPS.contains(step.op());
    }

    static void apply(Op op, float[] a, float[] b, Values values, int count) {
        float[] result = values.singles;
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
            case ERF -> SingleErf.apply(a, values.reals, result, count);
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
}
