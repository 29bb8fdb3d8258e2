package io.warpbay.cli.bench;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.cli.programs.HeapWarmUp;
import io.warpbay.device.DeviceKind;
import io.warpbay.dnn.Dnn;
import java.util.Arrays;
import java.util.Collections;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Times batches of calls on the host's clock, each batch ending with one wait, and gives the median batch. Every call
 * allocates its result and has it computed, while the previous result is still open.
 */
public final class Benchmark {

    /** Enough elements to be planned as large arrays are. */
    private static final int CORNER = 1 << 16;

    private static final int CHECKED_ELEMENTS = 33;

    private final Scope scope;
    private final int power;
    private final Supplier<Dnn> findDnn;
    private @Nullable Dnn dnn;

    /** Prepares for large arrays of two to the given power elements. */
    public Benchmark(Scope scope, int power, Supplier<Dnn> findDnn) {
        this.findDnn = findDnn;
        this.scope = scope;
        this.power = power;
    }

    /** Returns the time of one call, having checked its result. */
    public double microseconds(Workload workload) {
        int length = workload.length(power);
        float[][] host = IntStream.range(0, workload.inputs)
                .mapToObj(input -> random(input, (int) workload.elements(input, length)))
                .toArray(float[][]::new);
        return switch (workload) {
            case UPLOAD_HEAP, UPLOAD_PINNED, DOWNLOAD_HEAP -> Transfers.microseconds(scope, workload, host[0]);
            case FIRST_RESULT -> Timing.median(FirstResult::microseconds);
            default -> compute(workload, host, length);
        };
    }

    private double compute(Workload workload, float[][] host, int length) {
        if (workload.needsDnn()) {
            dnn = findDnn.get();
        }
        try (Scope own = scope.openScope()) {
            NDArray[] inputs = new NDArray[host.length];
            for (int i = 0; i < inputs.length; i++) {
                NDArray input = own.empty(DType.FLOAT32, workload.shape(i, length));
                inputs[i] = workload.prepare(input.copyFrom(host[i]));
            }
            check(workload, workload.call(inputs, () -> requireNonNull(dnn)), host, length);
            // Small operands warm up Java without heating the device, which the peers do not do either.
            NDArray[] small = Arrays.stream(inputs)
                    .map(input -> workload.size == Workload.Size.SMALL ? input : corner(input))
                    .toArray(NDArray[]::new);

            Timing.warmUp(workload.size == Workload.Size.SMALL ? 2 : 1, () -> batch(workload, small));
            if (workload.size == Workload.Size.SMALL) {
                HeapWarmUp.touch();
            }
            rest(workload);
            return Timing.median(() -> batch(workload, inputs));
        }
    }

    /**
     * Heavy work meets a GPU's power cap within a tenth of a second, so it must begin on an idle one, as the peers'
     * does.
     */
    private void rest(Workload workload) {
        if (workload.size != Workload.Size.SMALL && scope.device().kind() == DeviceKind.CUDA) {
            LockSupport.parkNanos(Timing.WARM_UP.toNanos());
        }
    }

    private static NDArray corner(NDArray input) {
        long side = Math.round(Math.pow(CORNER, 1.0 / input.ndim()));
        return input.slice(Collections.nCopies(input.ndim(), Index.to(side)).toArray(Index[]::new))
                .copy()
                .eval();
    }

    private double batch(Workload workload, NDArray[] inputs) {
        try (Scope batch = scope.openScope()) {
            NDArray[] own = Arrays.stream(inputs).map(batch::borrow).toArray(NDArray[]::new);
            return Timing.ofBatch(batch, workload.callsPerBatch, () -> workload.call(own, () -> requireNonNull(dnn)));
        }
    }

    private static void check(Workload workload, NDArray result, float[][] host, int length) {
        NDArray flat = result.reshape(-1);
        IntToDoubleFunction reference = workload.expected(host, length);
        LongStream.range(0, CHECKED_ELEMENTS)
                .map(i -> i * (flat.size() - 1) / (CHECKED_ELEMENTS - 1))
                .distinct()
                .forEach(at -> {
                    double actual = flat.slice(Index.at(at)).toDouble();
                    double expected = reference.applyAsDouble((int) at);
                    if (Double.isNaN(actual) || Math.abs(actual - expected) > workload.tolerance(expected, length)) {
                        throw Timing.wrong(workload, "element " + at + " is " + actual + " instead of " + expected);
                    }
                });
    }

    /** Returns one of the inputs, with values from 0.5 to 1.5. */
    private static float[] random(int seed, int size) {
        SplittableRandom generator = new SplittableRandom(seed);
        float[] values = new float[size];
        for (int i = 0; i < size; i++) {
            values[i] = generator.nextFloat() + 0.5f;
        }
        return values;
    }
}
