package io.warpbay.devices.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.array.StreamPolicy;
import io.warpbay.device.DeviceKind;
import io.warpbay.device.Event;
import io.warpbay.device.MemoryUsage;
import io.warpbay.device.OutOfDeviceMemoryException;
import io.warpbay.embed.Warpbay;
import io.warpbay.kernel.CudaKernels;
import io.warpbay.kernel.Grid;
import io.warpbay.kernel.Kernel;
import io.warpbay.testkit.TestScopes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestReporter;
import org.junit.jupiter.api.parallel.Isolated;

/** What a server does to a GPU. */
@Isolated("It measures the whole device")
@Tag("not-emulated")
class ServingTest {
    private static final int WIDTH = 1024;
    private static final int CLIENTS = 32;

    @Test
    void tenThousandThreadsEachMultiply(TestReporter reporter) throws Exception {
        try (Scope scope = TestScopes.open(DeviceKind.CUDA)) {
            NDArray twice = scope.eye(DType.FLOAT32, 72, 72).multiply(2).eval();
            List<Long> free = new ArrayList<>();
            for (int wave = 0; wave < 100; wave++) {
                inThreads(100, number -> {
                    try (Scope own = scope.openScope(StreamPolicy.OWN)) {
                        assertThat(own.full(DType.FLOAT32, new long[] {8, 72}, number)
                                        .matmul(twice)
                                        .toFloatArray())
                                .containsOnly(2f * number);
                    }
                });
                scope.device().trim();
                free.add(scope.device().memory().freeBytes());
            }
            reporter.publishEntry(
                    "threads", "free bytes after 1,000 threads " + free.get(9) + ", after 10,000 " + free.get(99));
            assertThat(free.get(9) - free.get(99))
                    .as("a handle takes megabytes")
                    .isLessThan(128 << 20);
        }
    }

    @Test
    void outOfMemoryAndAPassedQuotaAreRecoveredFrom() {
        try (Scope scope = TestScopes.open(DeviceKind.CUDA)) {
            long half = scope.device().memory().freeBytes() / 10 * 6;
            NDArray large = scope.empty(DType.UINT8, half);
            assertThatThrownBy(() -> scope.empty(DType.UINT8, half)).isInstanceOf(OutOfDeviceMemoryException.class);
            large.close();
            assertThat(scope.empty(DType.UINT8, half).max().toLong()).isZero();
        }
        TestScopes.device(DeviceKind.CUDA).trim();
        try (Warpbay capped = Warpbay.start(Map.of("warpbay.tenant.quota", "8MiB"));
                Scope scope = capped.service(ArrayService.class).openScope()) {
            NDArray first = scope.ones(DType.UINT8, 6 << 20).eval();
            NDArray second = scope.ones(DType.UINT8, 6 << 20);
            assertThatThrownBy(second::eval)
                    .isInstanceOf(OutOfDeviceMemoryException.class)
                    .hasMessageContaining("quota");
            first.close();
            assertThat(second.eval().sum().toLong()).isEqualTo(6 << 20);
        }
    }

    @Test
    void clientsShareWeightsAndNoneHoldsUpOrHarmsAnother(TestReporter reporter) throws Exception {
        try (Scope scope = TestScopes.open(DeviceKind.CUDA)) {
            NDArray weights = scope.eye(DType.FLOAT32, WIDTH, WIDTH).multiply(3).eval();
            Kernel slow = TestScopes.service(CudaKernels.class)
                    .compile(
                            "__global__ void k(float* x) { for (long long t = clock64(); clock64() - t < 6000000000LL;) {} x[0] = 1; }",
                            "k");
            serve(scope, weights, 200);
            MemoryUsage warm = scope.device().memory();
            long start = System.nanoTime();
            long[] nanos = serve(scope, weights, 1000);
            reporter.publishEntry(
                    "serving",
                    "%d requests a second, median %d us, p99 %d us; %s then %s"
                            .formatted(
                                    nanos.length * 1_000_000_000L / (System.nanoTime() - start),
                                    nanos[nanos.length / 2] / 1000,
                                    nanos[nanos.length * 99 / 100] / 1000,
                                    warm,
                                    scope.device().memory()));
            assertThat(scope.device().memory().usedBytes()).isEqualTo(warm.usedBytes());
            assertThat(scope.device().memory().cachedBytes()).isLessThanOrEqualTo(warm.cachedBytes() + (64 << 20));

            Event late;
            try (Scope patient = scope.openScope(StreamPolicy.OWN)) {
                NDArray flag = patient.empty(DType.FLOAT32, 1);
                slow.launch(Grid.of(1, 1), flag);
                late = patient.mark();
                assertThat(late.await(Duration.ofMillis(20))).isFalse();
                assertThatThrownBy(() -> flag.matmul(weights)).isInstanceOf(IllegalArgumentException.class);
                assertThatThrownBy(() -> patient.empty(DType.UINT8, 1L << 50))
                        .isInstanceOf(OutOfDeviceMemoryException.class);
            }
            long[] meanwhile = serve(scope, weights, 10);
            reporter.publishEntry(
                    "overtaking",
                    "p99 " + meanwhile[meanwhile.length * 99 / 100] / 1000 + " us beside a kernel of 3 s");
            assertThat(late.isDone()).as("the long request is still running").isFalse();
            late.whenDone().toCompletableFuture().get(1, TimeUnit.MINUTES);
        }
    }

    /** Returns the time of every request, sorted. */
    private static long[] serve(Scope scope, NDArray weights, int each) throws Exception {
        long[] nanos = new long[CLIENTS * each];
        inThreads(CLIENTS, client -> {
            float[] input = new float[8 * WIDTH];
            for (int i = 0; i < each; i++) {
                Arrays.fill(input, client + i);
                long start = System.nanoTime();
                try (Scope request = scope.openScope(StreamPolicy.OWN)) {
                    assertThat(request.array(input)
                                    .reshape(8, WIDTH)
                                    .matmul(weights)
                                    .maximum(1)
                                    .mean(1)
                                    .toFloatArray())
                            .containsOnly(Math.max(1f, 3f * (client + i)));
                }
                nanos[client * each + i] = System.nanoTime() - start;
            }
        });
        Arrays.sort(nanos);
        return nanos;
    }

    private static void inThreads(int count, IntConsumer work) throws Exception {
        List<FutureTask<Boolean>> tasks = IntStream.range(0, count)
                .mapToObj(number -> new FutureTask<>(() -> work.accept(number), true))
                .toList();
        tasks.forEach(task -> new Thread(task).start());
        for (FutureTask<Boolean> task : tasks) {
            task.get();
        }
    }
}
