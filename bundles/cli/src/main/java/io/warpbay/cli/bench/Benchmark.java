package io.warpbay.cli.bench;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.dnn.Dnn;
import java.nio.FloatBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Times batches of calls on the host's clock, each batch ending with one wait, and gives the median batch. Every call
 * allocates its result and has it computed, while the previous result is still open.
 */
public final class Benchmark {
    private static final int BATCHES = 7;
    private static final int CORNER = 16;
    private static final int SMALL = 1024;
    private static final int CHECKED_ELEMENTS = 33;

    /** Long enough for the JIT compiler to be done with the path of a call. */
    private static final Duration WARM_UP = Duration.ofSeconds(1);

    private final Scope scope;
    private final int power;
    private final Supplier<Dnn> findDnn;
    private @Nullable Dnn dnn;
    private final List<float[]> random = new ArrayList<>();

    /** Prepares for large arrays of two to the given power elements. */
    public Benchmark(Scope scope, int power, Supplier<Dnn> findDnn) {
        this.findDnn = findDnn;
        this.scope = scope;
        this.power = power;
    }

    /** Returns the time of one call, having checked its result. */
    public double microseconds(Workload workload) {
        int length = switch (workload.size) {
            case SMALL -> SMALL;
            case LARGE -> 1 << power;
            case SQUARE, IMAGES -> 1 << (power / 2);
        };
        if (workload.needsDnn()) {
            dnn = findDnn.get();
        }
        float[][] host =
                IntStream.range(0, workload.inputs).mapToObj(this::random).toArray(float[][]::new);
        try (Scope own = scope.openScope()) {
            NDArray[] inputs = new NDArray[host.length];
            for (int i = 0; i < inputs.length; i++) {
                NDArray input = own.empty(DType.FLOAT32, workload.shape(i, length));
                inputs[i] = workload.prepare(input.copyFrom(FloatBuffer.wrap(host[i], 0, (int) input.size())));
            }
            check(workload, workload.call(inputs, () -> requireNonNull(dnn)), host, length);
            // Small operands warm up Java without heating the device, which the peers do not do either.
            NDArray[] small = Arrays.stream(inputs)
                    .map(input -> workload.size == Workload.Size.SMALL ? input : corner(input))
                    .toArray(NDArray[]::new);
            for (long warm = System.nanoTime() + WARM_UP.toNanos(); System.nanoTime() < warm; ) {
                batch(workload, small);
            }
            rest(workload);
            batch(workload, inputs);
            return DoubleStream.generate(() -> batch(workload, inputs))
                    .limit(BATCHES)
                    .sorted()
                    .toArray()[BATCHES / 2];
        }
    }

    /**
     * Heavy work meets a GPU's power cap within a tenth of a second, so it must begin on an idle one, as the peers'
     * does.
     */
    private void rest(Workload workload) {
        if (workload.size != Workload.Size.SMALL && scope.device().kind() == DeviceKind.CUDA) {
            LockSupport.parkNanos(WARM_UP.toNanos());
        }
    }

    private static NDArray corner(NDArray input) {
        return input.slice(Collections.nCopies(input.ndim(), Index.to(CORNER)).toArray(Index[]::new))
                .copy()
                .eval();
    }

    private double batch(Workload workload, NDArray[] inputs) {
        try (Scope batch = scope.openScope()) {
            NDArray[] own = Arrays.stream(inputs).map(batch::borrow).toArray(NDArray[]::new);
            NDArray previous = batch.zeros(DType.FLOAT32);
            long start = System.nanoTime();
            for (int call = 0; call < workload.callsPerBatch; call++) {
                NDArray result = workload.call(own, () -> requireNonNull(dnn)).eval();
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
                    if (Double.isNaN(actual) || Math.abs(actual - expected) > workload.tolerance(expected, length)) {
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
