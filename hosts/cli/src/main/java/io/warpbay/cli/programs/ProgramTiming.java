package io.warpbay.cli.programs;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.profile.Profile;
import io.warpbay.profile.Profiler;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;

/**
 * What is measured of a whole program. Each call opens a scope, has its results computed and closes the scope.
 *
 * @param microseconds a call in the median of five batches, each of which ends with one wait
 * @param firstMillis the first call, with the kernels that it compiles
 * @param launches the kernels, library calls and replays of a call
 * @param peakBytes the most that arrays have during a call, the inputs included
 * @param check the sum of the results' mean magnitudes
 */
public record ProgramTiming(double microseconds, long firstMillis, long launches, long peakBytes, double check) {
    private static final int BATCHES = 5;

    /** Long enough for the JIT compiler to have seen the path of a call. */
    private static final Duration WARM_UP = Duration.ofMillis(500);

    /** Times a program whose long axes are divided by {@code shrink}. */
    public static ProgramTiming of(WholeProgram program, Scope outer, long shrink, Profiler profiler) {
        try (Scope scope = outer.openScope()) {
            Supplier<List<NDArray>> call = prepare(program, scope, shrink);
            scope.synchronize();
            scope.device().resetPeak();
            double first = batch(scope, 1, call);
            long peakBytes = scope.device().peakBytes();
            long launches = profiler.profile(() -> batch(scope, 1, call)).rows().stream()
                    .filter(row -> row.kind() != Profile.Kind.COPY && row.kind() != Profile.Kind.COMPILE)
                    .mapToLong(Profile.Row::count)
                    .sum();
            int calls = shrink == 1 ? program.callsPerBatch : 1;
            for (long warm = System.nanoTime() + WARM_UP.toNanos(); System.nanoTime() < warm; ) {
                batch(scope, calls, call);
            }
            if (shrink == 1) {
                HeapWarmUp.touch();
            }
            double[] times = DoubleStream.generate(() -> batch(scope, calls, call))
                    .limit(BATCHES)
                    .sorted()
                    .toArray();
            return new ProgramTiming(
                    times[BATCHES / 2], Math.round(first / 1e3), launches, peakBytes, check(scope, call));
        }
    }

    static Supplier<List<NDArray>> prepare(WholeProgram program, Scope scope, long shrink) {
        List<NDArray> inputs = scope.compute(() -> program.inputs.apply(new Inputs(scope, shrink)).stream()
                .map(NDArray::eval)
                .toList());
        return program.preparation.apply(scope, inputs);
    }

    static double check(Scope scope, Supplier<List<NDArray>> call) {
        return scope.compute(() -> call.get().stream()
                .mapToDouble(result -> result.astype(DType.FLOAT64).abs().mean().toDouble())
                .sum());
    }

    private static double batch(Scope scope, int calls, Supplier<List<NDArray>> call) {
        long start = System.nanoTime();
        for (int i = 0; i < calls; i++) {
            scope.compute(() -> scope.eval(call.get().toArray(new NDArray[0])));
        }
        scope.synchronize();
        return (double) (System.nanoTime() - start) / 1e3 / calls;
    }
}
