package io.warpbay.cpu.loops;

import io.warpbay.array.DType;
import io.warpbay.cpu.random.Samplers;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.math.Philox;
import java.util.function.IntToDoubleFunction;

/** The steps that give random numbers. */
final class RandomLoops {
    private RandomLoops() {}

    static void apply(Op op, long[] bits, Values first, Values second, Values result, int count) {
        if (op == Op.PHILOX) {
            for (int i = 0; i < count; i++) {
                result.integers[i] = Philox.bits(bits[i], (int) first.integers[i]);
            }
            return;
        }
        double[] given = first.reals;
        IntToDoubleFunction draw = switch (op) {
            case DRAW_GAMMA -> i -> Samplers.gamma(bits[i], given[i]);
            case DRAW_POISSON -> i -> Samplers.poisson(bits[i], given[i]);
            case DRAW_BINOMIAL -> i -> Samplers.binomial(bits[i], given[i], second.reals[i]);
            default ->
                result.type == DType.FLOAT32
                        ? i -> Samplers.normal(bits[i], (float) given[i])
                        : i -> Samplers.normal(bits[i], given[i]);
        };
        for (int i = 0; i < count; i++) {
            result.reals[i] = draw.applyAsDouble(i);
        }
    }
}
