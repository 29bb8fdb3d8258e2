package io.warpbay.system.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Recording;
import io.warpbay.array.Scope;
import io.warpbay.embed.Warpbay;
import io.warpbay.examples.GridKernels;
import io.warpbay.kernel.CudaKernels;
import io.warpbay.kernel.Grid;
import io.warpbay.kernel.JavaKernels;
import io.warpbay.kernel.Kernel;
import io.warpbay.profile.Profiler;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Measures Java kernels beside CUDA C, launches, replays and the profiler. */
public final class KernelSpeed {
    private static final int ROUNDS = 9;

    private final Warpbay warpbay;
    private final Scope scope;
    private final JavaKernels java;

    private KernelSpeed(Warpbay warpbay, Scope scope) {
        this.warpbay = warpbay;
        this.scope = scope;
        java = warpbay.service(JavaKernels.class);
    }

    public static void main(String[] args) throws IOException {
        try (Warpbay warpbay = Warpbay.start();
                Scope scope = warpbay.service(ArrayService.class).openScope()) {
            KernelSpeed speed = new KernelSpeed(warpbay, scope);
            System.out.println(scope.device().name());
            speed.launches();
            speed.replays();
            speed.examples();
            speed.profiler();
        }
    }

    private void launches() {
        NDArray x = scope.ones(DType.FLOAT32, 1024);
        NDArray y = scope.zeros(DType.FLOAT32, 1024);
        Grid grid = Grid.covering(1024, 256);
        Kernel unchecked = java.compileUnchecked(GridKernels.class, "saxpy");
        Kernel checked = java.compile(GridKernels.class, "saxpy");
        double[] micros = hostMicros(
                20_000,
                () -> unchecked.launch(grid, 2f, x, y),
                () -> checked.launch(grid, 2f, x, y),
                () -> checked.launchOver(1024, 2f, x, y));
        System.out.printf(
                "launch: unchecked %.2f us, checked %.2f us, by occupancy %.2f us%n", micros[0], micros[1], micros[2]);
    }

    private void replays() {
        NDArray x = scope.zeros(DType.FLOAT32, 1024);
        NDArray ones = scope.ones(DType.FLOAT32, 1024);
        Kernel saxpy = java.compile(GridKernels.class, "saxpy");
        replay("Java kernels", x, () -> saxpy.launch(Grid.covering(1024, 256), 0.1f, ones, x));
        replay("array operations", x, () -> {
            try (Scope step = scope.openScope()) {
                x.assign(step.borrow(x).multiply(0.99f).add(ones)).eval();
            }
        });
    }

    private void replay(String name, NDArray state, Runnable call) {
        Runnable step = () -> IntStream.range(0, 50).forEach(i -> call.run());
        try (Recording recording = scope.record(step)) {
            List<float[]> results = Stream.<Runnable>of(step, recording::replay)
                    .map(way -> {
                        state.copyFrom(new float[1024]);
                        way.run();
                        return state.toFloatArray();
                    })
                    .toList();
            double[] micros = hostMicros(300, step, recording::replay);
            System.out.printf(
                    "50 %s: %.1f us, replayed %.1f us, %.2f times faster, same result: %s%n",
                    name, micros[0], micros[1], micros[0] / micros[1], Arrays.equals(results.get(0), results.get(1)));
        }
    }

    private void examples() throws IOException {
        int n = 1 << 26;
        NDArray values = scope.arange(n)
                .map((long i) -> i * 0x9E3779B97F4A7C15L >>> 40)
                .astype(DType.FLOAT32)
                .divide(1 << 24)
                .eval();
        NDArray out = scope.zeros(DType.FLOAT32, n);
        NDArray bodies = values.slice(Index.to(4 << 16));
        NDArray counts = scope.zeros(DType.INT32, GridKernels.BINS);
        compare("saxpy", Grid.covering(n, 256), out, List.of(n), 2f, values, out);
        compare("stencil", GridKernels.tiles(8192, 8192), out, List.of(), 8192, 8192, values, out);
        compare("accelerate", Grid.covering(1 << 16, GridKernels.BODIES_PER_BLOCK), out, List.of(1 << 16), bodies, out);
        compare("matmul", GridKernels.tiles(2048, 2048), out, List.of(), 2048, values, values, out);
        compare("histogram", Grid.of(2112, 256), counts, List.of(n), values, counts);
    }

    private void compare(String name, Grid grid, NDArray result, List<Object> lengths, Object... arguments)
            throws IOException {
        Kernel twin;
        try (InputStream in = KernelSpeed.class.getResourceAsStream("twins.cu")) {
            twin = warpbay.service(CudaKernels.class).compile(new String(in.readAllBytes(), UTF_8), name);
        }
        Object[] withLengths =
                Stream.concat(lengths.stream(), Stream.of(arguments)).toArray();
        Kernel unchecked = java.compileUnchecked(GridKernels.class, name);
        Kernel checked = java.compile(GridKernels.class, name);
        Runnable[] ways = {
            () -> twin.launch(grid, withLengths),
            () -> unchecked.launch(grid, arguments),
            () -> checked.launch(grid, arguments)
        };
        long distinct = Stream.of(ways)
                .map(way -> {
                    result.assign(scope.zeros(result.dtype()));
                    way.run();
                    return result.astype(DType.FLOAT64).square().sum().toDouble();
                })
                .distinct()
                .count();
        double[] micros = medians(way -> scope.time(() -> repeat(10, way)).toNanos() / 1e4, ways);
        System.out.printf(
                "%s: CUDA C %.1f us, Java %.1f us (%.3f), with checks %.1f us (%.3f), same result: %s%n",
                name, micros[0], micros[1], micros[1] / micros[0], micros[2], micros[2] / micros[0], distinct == 1);
    }

    private void profiler() {
        Profiler profiler = warpbay.service(Profiler.class);
        Kernel saxpy = java.compileUnchecked(GridKernels.class, "saxpy");
        NDArray small = scope.zeros(DType.FLOAT32, 1024);
        Runnable launch = () -> saxpy.launch(Grid.covering(1024, 256), 2f, small, small);
        double before = hostMicros(20_000, launch)[0];
        for (int n : new int[] {23_000_000, 1 << 26, 1 << 28}) {
            NDArray x = scope.ones(DType.FLOAT32, n).eval();
            NDArray y = scope.ones(DType.FLOAT32, n).eval();
            Runnable work = () -> repeat(50, () -> saxpy.launch(Grid.covering(n, 256), 2f, x, y));
            double events = medians(way -> scope.time(way).toNanos() / 5e4, work)[0];
            double profiled =
                    medians(way -> profiler.profile(way).rows().get(0).time().toNanos() / 5e4, work)[0];
            System.out.printf(
                    "a kernel by events %.1f us, by the profiler %.1f us (%.3f)%n",
                    events, profiled, profiled / events);
        }
        double during;
        try (Profiler.Measurement measurement = profiler.start()) {
            during = hostMicros(5_000, launch)[0];
        }
        System.out.printf(
                "launch: before profiling %.2f us, during %.2f us, after %.2f us%n",
                before, during, hostMicros(20_000, launch)[0]);
    }

    private double[] hostMicros(int calls, Runnable... ways) {
        return medians(
                way -> {
                    long start = System.nanoTime();
                    repeat(calls, way);
                    scope.synchronize();
                    return (System.nanoTime() - start) / 1e3 / calls;
                },
                ways);
    }

    /** The ways take turns, so that a drifting clock treats them alike. */
    private static double[] medians(ToDoubleFunction<Runnable> measure, Runnable... ways) {
        double[][] times = new double[ways.length][ROUNDS];
        for (int round = -2; round < ROUNDS; round++) {
            for (int way = 0; way < ways.length; way++) {
                times[way][Math.max(0, round)] = measure.applyAsDouble(ways[way]);
            }
        }
        return Stream.of(times)
                .mapToDouble(each -> DoubleStream.of(each).sorted().toArray()[ROUNDS / 2])
                .toArray();
    }

    private static void repeat(int count, Runnable work) {
        for (int i = 0; i < count; i++) {
            work.run();
        }
    }
}
