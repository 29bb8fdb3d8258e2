package io.warpbay.cli.bench;

import io.warpbay.array.NDArray;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** A computation to time, with plain Java that gives any element of its result. */
public enum Workload {
    ADD_SMALL(Size.SMALL, 2, 5000),
    CHAIN_SMALL(Size.SMALL, 3, 2000),
    COPY(Size.LARGE, 1, 20),
    ADD(Size.LARGE, 2, 20),
    CHAIN(Size.LARGE, 3, 20),
    SUM(Size.LARGE, 1, 20),
    SQUARED_DISTANCE(Size.LARGE, 2, 20),
    SUM_AXIS0(Size.SQUARE, 1, 20),
    SUM_AXIS1(Size.SQUARE, 1, 20),
    MATMUL_F32(Size.SQUARE, 2, 3);

    final Size size;
    final int inputs;
    final int callsPerBatch;

    Workload(Size size, int inputs, int callsPerBatch) {
        this.size = size;
        this.inputs = inputs;
        this.callsPerBatch = callsPerBatch;
    }

    NDArray call(NDArray[] in) {
        return switch (this) {
            case COPY -> in[0].copy();
            case ADD, ADD_SMALL -> in[0].add(in[1]);
            case CHAIN, CHAIN_SMALL ->
                in[0].multiply(in[0])
                        .add(in[1].multiply(in[1]))
                        .sqrt()
                        .multiply(in[2].negative().exp())
                        .add(1);
            case SUM -> in[0].sum();
            case SQUARED_DISTANCE ->
                in[0].subtract(in[1]).multiply(in[0].subtract(in[1])).sum();
            case SUM_AXIS0 -> in[0].sum(0);
            case SUM_AXIS1 -> in[0].sum(1);
            case MATMUL_F32 -> in[0].matmul(in[1]);
        };
    }

    /** Returns element {@code at} of the result, for inputs whose last axis has the given length. */
    double expected(float[][] in, int length, int at) {
        return switch (this) {
            case COPY -> in[0][at];
            case ADD, ADD_SMALL -> in[0][at] + in[1][at];
            case CHAIN, CHAIN_SMALL -> Math.hypot(in[0][at], in[1][at]) * Math.exp(-in[2][at]) + 1;
            case SUM -> sum(length, i -> in[0][i]);
            case SQUARED_DISTANCE -> sum(length, i -> Math.pow(in[0][i] - in[1][i], 2));
            case SUM_AXIS0 -> sum(length, i -> in[0][i * length + at]);
            case SUM_AXIS1 -> sum(length, i -> in[0][at * length + i]);
            case MATMUL_F32 -> sum(length, i -> in[0][at - at % length + i] * in[1][i * length + at % length]);
        };
    }

    /** Returns the name on the command line. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static double sum(int count, IntToDoubleFunction term) {
        return IntStream.range(0, count).mapToDouble(term).sum();
    }

    enum Size {
        SMALL,
        LARGE,
        SQUARE
    }
}
