package io.warpbay.cpu;

import io.warpbay.array.DType;
import io.warpbay.internal.backend.Lambda;
import io.warpbay.internal.backend.Program;
import io.warpbay.internal.backend.Reduction;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The running results of a reduction for some outputs. Floating-point types accumulate in double precision, but for
 * short runs of float32.
 */
final class Accumulators {
    /**
     * So few float32 values lose little when they are added as they are, which unlike widening becomes a vector loop.
     */
    private static final int LINES_IN_SINGLES = 16;

    private final Reduction reduction;
    private final @Nullable Lambda fold;
    private final boolean least;
    private final int count;
    private final Values best;
    private final Values positions;
    private float[] pending = {};
    private int pendingLines;

    Accumulators(Reduction reduction, Program program, int count, long firstPosition) {
        DType type = program.type();
        fold = reduction == Reduction.FOLD ? program.fold() : null;
        this.reduction = reduction;
        this.least = reduction == Reduction.MIN || reduction == Reduction.ARGMIN;
        this.count = count;
        best = new Values(type, count);
        positions = new Values(DType.INT64, reduction.findsPosition() ? count : 0);
        Arrays.fill(positions.integers, firstPosition);
        if (fold != null) {
            Arrays.fill(best.reals, Double.longBitsToDouble(program.identity()));
            Arrays.fill(best.integers, program.identity());
        } else if (reduction == Reduction.PROD) {
            Arrays.fill(best.reals, 1);
            Arrays.fill(best.integers, 1);
        } else if (reduction != Reduction.SUM && reduction != Reduction.MEAN) {
            Arrays.fill(best.reals, least ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY);
            Arrays.fill(best.integers, (least ? Long.MAX_VALUE : Long.MIN_VALUE) ^ best.signFlip());
        }
    }

    /** Tells whether the values must come as {@link Values#singles}. */
    static boolean takesSingles(Reduction reduction, DType type) {
        return type == DType.FLOAT32 && (reduction == Reduction.SUM || reduction == Reduction.MEAN);
    }

    /** Takes values that follow each other in one output, the first of them at {@code position}. */
    void foldAlong(Values values, int from, int length, int output, long position) {
        if (takesSingles(reduction, best.type)) {
            best.reals[output] += sumOf(values.singles, from, from + length);
        } else if (isRealSum()) {
            double sum = best.reals[output];
            for (int i = 0; i < length; i++) {
                sum += values.reals[from + i];
            }
            best.reals[output] = sum;
        } else {
            for (int i = 0; i < length; i++) {
                fold(values, from + i, output, position + i);
            }
        }
    }

    /** Takes one value each for outputs that follow each other. */
    void foldAcross(Values values, int from, int length, int output, long position) {
        if (takesSingles(reduction, best.type) && from == 0 && length == count) {
            addLine(values.singles);
        } else if (takesSingles(reduction, best.type)) {
            addTo(best.reals, output, values.singles, from, length);
        } else if (isRealSum()) {
            for (int i = 0; i < length; i++) {
                best.reals[output + i] += values.reals[from + i];
            }
        } else {
            for (int i = 0; i < length; i++) {
                fold(values, from + i, output + i, position);
            }
        }
    }

    /** Ends the folding, and returns this. */
    Accumulators settle() {
        addTo(best.reals, 0, pending, 0, pending.length);
        Arrays.fill(pending, 0);
        pendingLines = 0;
        return this;
    }

    /** Takes the results for the values that come next. */
    void merge(Accumulators later) {
        for (int i = 0; i < count; i++) {
            fold(later.best, i, i, reduction.findsPosition() ? later.positions.integers[i] : 0);
        }
    }

    void finish(Elements output, long first, long valuesEach) {
        for (int i = 0; reduction == Reduction.MEAN && i < count; i++) {
            best.reals[i] /= (double) valuesEach;
            if (best.type.isComplex()) {
                best.imaginaries[i] /= (double) valuesEach;
            }
        }
        best.narrow(count);
        output.store(first, 1, reduction.findsPosition() ? positions : best, 0, count);
    }

    private void addLine(float[] line) {
        float[] sums = pending.length > 0 ? pending : new float[count];
        pending = sums;
        for (int i = 0; i < sums.length; i++) {
            sums[i] += line[i];
        }
        if (++pendingLines == LINES_IN_SINGLES) {
            settle();
        }
    }

    private static void addTo(double[] sums, int to, float[] values, int from, int length) {
        for (int i = 0; i < length; i++) {
            sums[to + i] += values[from + i];
        }
    }

    /** Keeps four sums, so that an addition need not wait for the one before. */
    private static double sumOf(float[] values, int from, int end) {
        double a = 0;
        double b = 0;
        double c = 0;
        double d = 0;
        int at = from;
        for (; at < end - 3; at += 4) {
            a += values[at];
            b += values[at + 1];
            c += values[at + 2];
            d += values[at + 3];
        }
        for (; at < end; at++) {
            a += values[at];
        }
        return a + b + c + d;
    }

    private boolean isRealSum() {
        return best.type.isFloating() && (reduction == Reduction.SUM || reduction == Reduction.MEAN);
    }

    private void fold(Values values, int at, int output, long position) {
        if (fold != null) {
            LambdaCalls.apply(fold, best, output, values, at, best, output);
        } else if (best.type.isFloating()) {
            foldReal(values.reals[at], output, position);
        } else if (best.type.isComplex() && reduction == Reduction.PROD) {
            best.multiply(output, values, at);
        } else if (best.type.isComplex()) {
            best.add(output, values, at);
        } else {
            foldInteger(values.integers[at], output, position);
        }
    }

    private void foldReal(double value, int output, long position) {
        double known = best.reals[output];
        switch (reduction) {
            case SUM, MEAN -> best.reals[output] = known + value;
            case PROD -> best.reals[output] = known * value;
            case MIN -> best.reals[output] = Math.min(known, value);
            case MAX -> best.reals[output] = Math.max(known, value);
            default -> {
                if ((least ? value < known : value > known) || (Double.isNaN(value) && !Double.isNaN(known))) {
                    best.reals[output] = value;
                    positions.integers[output] = position;
                }
            }
        }
    }

    private void foldInteger(long value, int output, long position) {
        long known = best.integers[output];
        long flip = best.signFlip();
        if (reduction == Reduction.SUM || reduction == Reduction.PROD) {
            best.integers[output] = reduction == Reduction.SUM ? known + value : known * value;
        } else if (least ? (value ^ flip) < (known ^ flip) : (value ^ flip) > (known ^ flip)) {
            best.integers[output] = value;
            if (reduction.findsPosition()) {
                positions.integers[output] = position;
            }
        }
    }
}
