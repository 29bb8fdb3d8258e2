package io.warpbay.cli.bench;

import io.warpbay.WarpbayException;
import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import java.nio.FloatBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Times batches of calls on the host's clock, each batch ending with one wait, and gives the median batch. Every call
 * allocates its result and has it computed, while the previous result is still open.
 */
public final class Benchmark {
    private static final int BATCHES = 7;
    private static final int SMALL = 1024;
    private static final int CHECKED_ELEMENTS = 33;
    private static final double TOLERANCE = 2e-5;

    /** Long enough for the JIT compiler to be done with the path of a call. */
    private static final Duration WARM_UP = Duration.ofSeconds(1);

    private final Scope scope;
    private final int power;
    private final List<float[]> random = new ArrayList<>();

    /** Prepares for large arrays of two to the given power elements. */
    public Benchmark(Scope scope, int power) {
        this.scope = scope;
        this.power = power;
    }

    /** Returns the time of one call, having checked its result. */
    public double microseconds(Workload workload) {
        int length = switch (workload.size) {
            case SMALL -> SMALL;
            case LARGE -> 1 << power;
            case SQUARE -> 1 << (power / 2);
        };
        long[] shape = workload.size == Workload.Size.SQUARE ? new long[] {length, length} : new long[] {length};
        float[][] host =
                IntStream.range(0, workload.inputs).mapToObj(this::random).toArray(float[][]::new);
        try (Scope own = scope.openScope()) {
            NDArray[] inputs = new NDArray[host.length];
            for (int i = 0; i < inputs.length; i++) {
                NDArray input = own.empty(DType.FLOAT32, shape);
                inputs[i] = input.copyFrom(FloatBuffer.wrap(host[i], 0, (int) input.size()));
            }
            check(workload, workload.call(inputs), host, length);
            long warm = System.nanoTime() + (workload.size == Workload.Size.SMALL ? WARM_UP.toNanos() : 0);
            do {
                batch(workload, inputs);
            } while (System.nanoTime() < warm);
            return DoubleStream.generate(() -> batch(workload, inputs))
                    .limit(BATCHES)
                    .sorted()
                    .toArray()[BATCHES / 2];
        }
    }

    private double batch(Workload workload, NDArray[] inputs) {
        try (Scope batch = scope.openScope()) {
            NDArray[] own = Arrays.stream(inputs).map(batch::borrow).toArray(NDArray[]::new);
            NDArray previous = batch.zeros(DType.FLOAT32);
            long start = System.nanoTime();
            for (int call = 0; call < workload.callsPerBatch; call++) {
                NDArray result = workload.call(own).eval();
                previous.close();
                previous = result;
            }
            batch.synchronize();
            return (System.nanoTime() - start) / 1e3 / workload.callsPerBatch;
        }
    }

    private static void check(Workload workload, NDArray result, float[][] host, int length) {
        NDArray flat = result.reshape(-1);
        LongStream.range(0, CHECKED_ELEMENTS)
                .map(i -> i * (flat.size() - 1) / (CHECKED_ELEMENTS - 1))
                .distinct()
                .forEach(at -> {
                    double actual = flat.slice(Index.at(at)).toDouble();
                    double expected = workload.expected(host, length, (int) at);
                    if (Double.isNaN(actual) || Math.abs(actual - expected) > TOLERANCE * Math.abs(expected)) {
                        throw new WarpbayException(
                                "Element " + at + " of " + workload + " is " + actual + " instead of " + expected
                                        + ", so its time would mean nothing. Report this with the output of warpbay info.");
                    }
                });
    }

    /** Returns one of the inputs, with values from 0.5 to 1.5. */
    private float[] random(int index) {
        while (random.size() <= index) {
            SplittableRandom generator = new SplittableRandom(random.size());
            float[] values = new float[1 << power];
            for (int i = 0; i < values.length; i++) {
                values[i] = generator.nextFloat() + 0.5f;
            }
            random.add(values);
        }
        return random.get(index);
    }
}
