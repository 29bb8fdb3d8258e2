package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.array.Compiled;
import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.standin.StandIn;
import io.warpbay.standin.Trace;
import io.warpbay.toolkit.Preference;
import io.warpbay.toolkit.ToolkitService;
import java.util.List;

/** Counts what the compiler makes of whole functions. */
class FusedLaunchesTest {
    @OnStandIn
    void aSoftmaxInPlainOperationsIsOneKernelForShortAndLongRows() {
        try (Running running = Running.start()) {
            for (long length : new long[] {12, 50_000}) {
                NDArray x = running.scope().empty(DType.FLOAT32, 4, length);
                NDArray terms = x.subtract(x.max(1).expandDims(1)).exp();
                NDArray total = terms.sum(1);
                NDArray softmax = terms.divide(total.expandDims(1));

                assertThat(launches(() -> running.scope().eval(softmax, total))).isOne();
                assertThat(launches(total::eval)).isZero();
            }
        }
    }

    @OnStandIn
    void whatIsStoredOnTheWayIsNeitherComputedNorCompiledAgain() {
        try (Running running = Running.start()) {
            NDArray x = running.scope().empty(DType.FLOAT32, 64, 4096);
            NDArray mean = x.mean(0);
            NDArray centred = x.subtract(mean);
            NDArray scaled = x.divide(mean);

            // The two kernels are compiled side by side, before the mean has its memory.
            Trace first = Trace.of(centred::eval);
            assertThat(List.of(first.count("cuLaunchKernel"), first.count("cuModuleLoadData")))
                    .containsExactly(2, 2);
            assertThat(launches(scaled::eval)).isOne();
            assertThat(launches(mean::eval)).isZero();

            // Its kernel, and not a copy of what it reads, keeps a sum from a write.
            NDArray sum = x.sum(1);
            long before = running.scope().device().memory().usedBytes();
            Trace write = Trace.of(() -> x.slice(Index.at(0)).assign(1));
            assertThat(write.functions()).doesNotContain("cuMemcpyAsync");
            assertThat(running.scope().device().memory().usedBytes()).isLessThan(before + 4096);
            assertThat(launches(sum::eval)).isZero();
        }
    }

    @OnStandIn
    void aSmallProductIsOneKernelOfOurOwn() {
        try (Running running = Running.start()) {
            NDArray x = running.scope().empty(DType.FLOAT32, 64, 64);
            x.matmul(x);

            assertThat(Trace.of(() -> x.matmul(x)).functions())
                    .anyMatch(name -> name.startsWith("cuLaunchKernel"))
                    .noneMatch(name -> name.startsWith("cublas"));
        }
    }

    @OnStandIn
    void aProductOfPermutedStacksIsOneCall() {
        try (Running running = Running.start()) {
            NDArray heads = running.scope().empty(DType.FLOAT32, 20, 16, 12, 8).permuteDims(0, 2, 1, 3);
            heads.matmul(heads.matrixTranspose());

            assertThat(Trace.of(() -> heads.matmul(heads.matrixTranspose())).count("cublasGemmStridedBatchedEx_64"))
                    .isOne();
        }
    }

    @OnStandIn
    void aCompiledFunctionIsOneGraphSurvivesASwapAndNamesWhatItRefuses() {
        try (Running running = Running.start()) {
            NDArray x = running.scope().empty(DType.FLOAT32, 128, 128);
            Compiled function = running.scope()
                    .compile(inputs -> List.of(inputs.get(0).exp().matmul(x).tanh()));
            function.apply(x);
            running.warpbay().service(ToolkitService.class).swap(Preference.of(StandIn.toolkit(12)));

            assertThat(Trace.of(() -> function.apply(x)).count("cuStreamEndCapture"))
                    .isOne();
            Trace warm = Trace.of(() -> function.apply(x));
            assertThat(List.of(warm.count("cuGraphLaunch"), warm.count("cuLaunchKernel")))
                    .containsExactly(1, 0);

            Compiled reading = running.scope()
                    .compile(inputs -> List.of(x.add(inputs.get(0).sum().toDouble())));
            assertThatThrownBy(() -> reading.apply(x))
                    .hasMessageMatching("Reading values.* at .*FusedLaunchesTest.java:\\d+.*");
        }
    }

    private static int launches(Runnable work) {
        return Trace.of(work).count("cuLaunchKernel");
    }
}
