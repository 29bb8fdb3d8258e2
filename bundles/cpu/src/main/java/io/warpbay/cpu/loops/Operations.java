package io.warpbay.cpu.loops;

import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Step;
import io.warpbay.internal.compiler.layout.Parts;
import java.util.Arrays;

/** Picks the loop for an element-wise operation. */
public final class Operations {
    private Operations() {}

    /** Tells whether a step takes and gives {@link Values#singles}. */
    public static boolean isInSingles(Step step) {
        return SingleLoops.has(step);
    }

    /** Applies a step to its operands' values, of which it ignores those that it does not have. */
    public static void apply(Step step, Values a, Values b, Values c, Values result, int count) {
        switch (step.op()) {
            case CAST -> Casts.apply(a, result, count);
            case REAL -> System.arraycopy(a.reals, 0, result.reals, 0, count);
            case IMAGINARY -> System.arraycopy(a.imaginaries, 0, result.reals, 0, count);
            case COMPLEX -> {
                System.arraycopy(a.reals, 0, result.reals, 0, count);
                System.arraycopy(b.reals, 0, result.imaginaries, 0, count);
            }
            case PHILOX, DRAW_NORMAL, DRAW_GAMMA, DRAW_POISSON, DRAW_BINOMIAL ->
                RandomLoops.apply(step.op(), a.integers, b, c, result, count);
            case WHERE -> choose(a.integers, b, c, result, count);
            default -> {
                if (SingleLoops.has(step)) {
                    SingleLoops.apply(step.op(), a.singles, b.singles, result, count);
                } else {
                    compute(step, a, b, result, count);
                }
            }
        }
    }

    private static void compute(Step step, Values a, Values b, Values result, int count) {
        Op op = step.op();
        if (op.isComparison()) {
            Comparisons.apply(op, a, b, result.integers, count);
        } else if (result.type.isFloating()) {
            RealLoops.apply(step, a.reals, b.reals, result.reals, count);
        } else {
            IntegerLoops.apply(op, result.type, a.integers, b.integers, result.integers, count);
        }
        // These give one of their operands, or its negation.
        if (op != Op.MAXIMUM && op != Op.MINIMUM && op != Op.COPYSIGN) {
            result.narrow(count);
        }
    }

    private static void choose(long[] condition, Values ifTrue, Values ifFalse, Values result, int count) {
        // Special cases are rare, so most blocks choose one side throughout.
        if (result.type.isFloating() && Arrays.mismatch(condition, 0, count - 1, condition, 1, count) < 0) {
            System.arraycopy((condition[0] != 0 ? ifTrue : ifFalse).reals, 0, result.reals, 0, count);
            return;
        }
        for (int i = 0; result.type.isComplex() && i < count; i++) {
            result.imaginaries[i] = condition[i] != 0 ? ifTrue.imaginaries[i] : ifFalse.imaginaries[i];
        }
        if (Parts.typeOf(result.type).isFloating()) {
            for (int i = 0; i < count; i++) {
                result.reals[i] = condition[i] != 0 ? ifTrue.reals[i] : ifFalse.reals[i];
            }
        } else {
            for (int i = 0; i < count; i++) {
                result.integers[i] = condition[i] != 0 ? ifTrue.integers[i] : ifFalse.integers[i];
            }
        }
    }
}
