package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.warpbay.WarpbayException;
import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.array.StreamPolicy;
import io.warpbay.device.CudaException;
import io.warpbay.device.Event;
import io.warpbay.kernel.CudaKernels;
import io.warpbay.kernel.Grid;
import io.warpbay.kernel.Kernel;
import io.warpbay.kernel.KernelCompilationException;
import io.warpbay.report.Report;
import io.warpbay.report.ReportService;
import io.warpbay.standin.StandIn;
import io.warpbay.standin.Trace;
import io.warpbay.toolkit.Preference;
import io.warpbay.toolkit.ToolkitListener;
import io.warpbay.toolkit.ToolkitService;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/** Counts what reaches the driver. */
class LaunchesTest {
    @OnStandIn
    void aChainAndItsReductionAreOneKernelWhateverTheSizesAndScalars() {
        try (Running running = Running.start()) {
            Trace trace = Trace.of(() -> IntStream.of(100, 204, 1000).forEach(size -> {
                NDArray x = running.scope().empty(DType.FLOAT32, size);
                x.multiply(x)
                        .add(size)
                        .sqrt()
                        .multiply(x.negative().exp())
                        .sum()
                        .eval();
            }));
            assertThat(List.of(trace.count("cuLaunchKernel"), trace.count("cuModuleLoadData")))
                    .containsExactly(3, 1);
        }
    }

    @OnStandIn
    void onlyKernelsThatWaitByThemselvesAreLaunchedEarlyAndNoneInARecording() {
        try (Running running = Running.start()) {
            NDArray x = running.scope().ones(DType.FLOAT32, 4).eval();
            Kernel raw = running.warpbay().service(CudaKernels.class).compile("__global__ void k(float* x) {}", "k");
            ToIntFunction<Runnable> early = work -> Trace.of(work).count("cuLaunchKernelEx");
            assertThat(early.applyAsInt(() -> x.sum().eval())).isEqualTo(1);
            assertThat(early.applyAsInt(() -> raw.launch(Grid.of(1, 4), x))).isZero();
            assertThat(Trace.of(() -> running.scope().record(() -> x.sum().eval())).functions().stream()
                            .dropWhile(function -> !function.startsWith("cuStreamBeginCapture")))
                    .contains("cuLaunchKernel")
                    .doesNotContain("cuLaunchKernelEx");
        }
    }

    @OnStandIn("STAND_IN_GPUS=8.6:1024")
    void aGpuBeforeHopperGetsPlainLaunches() {
        try (Running running = Running.start()) {
            assertThat(Trace.of(() -> running.scope().arange(3).sum().eval()).functions())
                    .contains("cuLaunchKernel")
                    .doesNotContain("cuLaunchKernelEx");
        }
    }

    @OnStandIn
    @Tag("full")
    void aMillionStepsKeepUsingTheSameFewKernels() {
        try (Running running = Running.start()) {
            NDArray x = running.scope().empty(DType.INT32, 4);
            for (int step = 0; step < 1_000_000; step++) {
                x = x.add(1);
            }
            x.eval();
            assertThat(Trace.soFar().count("cuModuleLoadData")).isBetween(1, 3);
        }
    }

    @OnStandIn
    void anUpdateInPlaceCopiesNothing() {
        try (Running running = Running.start()) {
            NDArray a = running.mebibytes(4);
            Trace trace = Trace.of(() ->
                    a.assign(a.add(a)).assign(a.multiply(3).add(1).subtract(a).slice(Index.all())));
            assertThat(trace.functions()).doesNotContain("cuMemcpyAsync");
            assertThat(trace.count("cuLaunchKernel")).isEqualTo(2);
        }
    }

    @OnStandIn
    void streamsWaitForWritersButReadersNotForReaders() {
        try (Running running = Running.start()) {
            NDArray x = running.scope().ones(DType.INT32, 8).eval();
            Scope first = running.scope().openScope(StreamPolicy.OWN);
            Scope second = running.scope().openScope(StreamPolicy.OWN);
            ToIntFunction<Runnable> waits = work -> Trace.of(work).count("cuStreamWaitEvent");
            assertThat(Trace.of(() -> x.assign(2)).functions()).doesNotContain("cuEventRecord", "cuStreamWaitEvent");
            assertThat(waits.applyAsInt(() -> first.borrow(x).sum().eval())).isEqualTo(1);
            assertThat(waits.applyAsInt(() -> second.borrow(x).sum().eval())).isLessThanOrEqualTo(1);
            assertThat(waits.applyAsInt(() -> x.assign(0))).isEqualTo(2);
        }
    }

    @OnStandIn("STAND_IN_FAILURES=cuLaunchKernel 700 1 1")
    void aDriversErrorKeepsItsCallCodeAndName() {
        try (Running running = Running.start()) {
            CudaException failure = catchThrowableOfType(
                    CudaException.class, () -> running.scope().arange(3).eval());
            assertThat(List.of(failure.call(), failure.code(), failure.codeName()))
                    .containsExactly("cuLaunchKernel", 700, "CUDA_ERROR_ILLEGAL_ADDRESS");
        }
    }

    @OnStandIn(toolkits = {12, 13})
    void aUsersKernelHasItsArgumentsChecked() {
        try (Running running = Running.start()) {
            Kernel kernel = running.warpbay()
                    .service(CudaKernels.class)
                    .compile("\uFEFF// größer\r\n__global__ void k(float* x, short n, float a) {}\r\n", " k ");
            NDArray x = running.scope().zeros(DType.FLOAT32, 4);
            Grid grid = Grid.covering(4, 256);
            Map.<String, Runnable>of(
                            "takes 3 arguments, not 1", () -> kernel.launch(grid, x),
                            "contiguous float32 array, but is a int8 array",
                                    () -> kernel.launch(grid, x.astype(DType.INT8), 1, 1f),
                            "strided view",
                                    () -> kernel.launch(
                                            grid, x.slice(Index.all().by(2)), 1, 1f),
                            "fits int16, but is the Integer 40000", () -> kernel.launch(grid, x, 40_000, 1f),
                            "Argument 3", () -> kernel.launch(grid, x, 1, 1.0),
                            "1024 threads", () -> kernel.launch(Grid.of(1, 2048), x, 1, 1f),
                            "dynamic shared memory", () -> kernel.launch(grid.withSharedBytes(1 << 20), x, 1, 1f))
                    .forEach((message, launch) -> assertThatThrownBy(launch::run)
                            .isInstanceOf(IllegalArgumentException.class)
                            .hasMessageContaining(message));
            x.eval();
            assertThat(Trace.of(() -> {
                                kernel.launch(grid, x, -5, 1f);
                                kernel.launch(Grid.covering(0, 256), x, 0, 1f);
                            })
                            .count("cuLaunchKernel"))
                    .isEqualTo(1);
        }
    }

    @OnStandIn
    void aCompileErrorShowsItsLineAndANameStaysAName() {
        try (Running running = Running.start()) {
            CudaKernels kernels = running.warpbay().service(CudaKernels.class);
            assertThatThrownBy(() -> kernels.compile("__global__ void k(int* x) {\n  x[0] = missing;\n}", "k"))
                    .isInstanceOf(KernelCompilationException.class)
                    .hasMessageContainingAll("kernel.cu(2)", "x[0] = missing;");
            assertThatThrownBy(() -> kernels.compile("__global__ void k(int* x) {}", "other"))
                    .isInstanceOf(KernelCompilationException.class)
                    .hasMessageContaining("other");
            assertThatThrownBy(() -> kernels.compile("__global__ void k(float2 x) {}", "k"))
                    .hasMessageContaining("parameter 1");
            assertThatThrownBy(() -> kernels.compile("", "k); int x; //")).hasMessageContaining("no kernel's name");
        }
    }

    @OnStandIn("STAND_IN_FAILURES=cuEventQuery 600 1 999999999")
    void aWaitEndsWithItsTimeOutAnInterruptOrTheDevice() throws Exception {
        CompletableFuture<Void> done;
        try (Running running = Running.start()) {
            NDArray x = running.scope().arange(3).eval();
            Event event = running.scope().mark();
            done = event.whenDone().toCompletableFuture();
            assertThat(List.of(
                            event.await(Duration.ofMillis(50)),
                            event.await(Duration.ZERO),
                            event.isDone(),
                            done.isDone()))
                    .containsOnly(false);
            Thread waiter = Thread.currentThread();
            for (Runnable wait : List.<Runnable>of(event::await, x::toLongArray, running.scope()::synchronize)) {
                CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS).execute(waiter::interrupt);
                assertThatThrownBy(wait::run)
                        .isInstanceOf(WarpbayException.class)
                        .hasCauseInstanceOf(InterruptedException.class);
                assertThat(Thread.interrupted()).isTrue();
            }
            x.assign(1);
        }
        done.get(1, TimeUnit.MINUTES);
    }

    @OnStandIn("STAND_IN_FAILURES=cublasGemmStridedBatchedEx_64 7 1 1")
    void aSwapWhoseLibraryFailsItsCheckChangesNothing() {
        try (Running running = Running.start()) {
            List<ToolkitListener.Change> changes = new ArrayList<>();
            running.warpbay().register(ToolkitListener.class, changes::add);
            ToolkitService toolkits = running.warpbay().service(ToolkitService.class);
            assertThatThrownBy(() -> toolkits.swap(Preference.of(StandIn.toolkit(12))))
                    .hasMessageContainingAll("CUDA 13.3", "stays in use", "CUBLAS_STATUS_INVALID_VALUE");
            assertThat(running.warpbay().service(ReportService.class).report().condition())
                    .isEqualTo(Report.Condition.DEGRADED);
            toolkits.swap(Preference.of(StandIn.toolkit(12)));
            running.work();
            assertThat(changes)
                    .map(change -> change.after().orElseThrow().version().orElseThrow() + " "
                            + change.failure().isPresent())
                    .containsExactly("13.3 true", "12.9 false");
        }
    }

    @OnStandIn({"STAND_IN_GPUS=9.0:64 7.0:64"})
    void aSwapNeverDropsAGpuInUse() {
        try (Running running =
                Running.start(Map.of("warpbay.toolkit.path", StandIn.toolkit(12).toString()))) {
            assertThatThrownBy(() ->
                            running.warpbay().service(ToolkitService.class).swap(Preference.of(StandIn.toolkit(13))))
                    .hasMessageContaining("cannot serve cuda:1");
        }
    }
}
