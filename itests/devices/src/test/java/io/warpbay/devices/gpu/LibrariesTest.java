package io.warpbay.devices.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.warpbay.array.ArrayService;
import io.warpbay.array.AttentionOptions;
import io.warpbay.array.DType;
import io.warpbay.array.FftOptions;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Recording;
import io.warpbay.array.Scope;
import io.warpbay.array.StreamPolicy;
import io.warpbay.blas.Blas;
import io.warpbay.device.DeviceKind;
import io.warpbay.device.OutOfDeviceMemoryException;
import io.warpbay.devices.EmbeddedHost;
import io.warpbay.dnn.Channels;
import io.warpbay.dnn.Convolution;
import io.warpbay.dnn.Dnn;
import io.warpbay.embed.Warpbay;
import io.warpbay.examples.ConvNet;
import io.warpbay.monitor.GpuMonitor;
import io.warpbay.quantum.StateVectors;
import io.warpbay.random.RandomArrays;
import io.warpbay.sparse.Sparse;
import io.warpbay.sparse.SparseMatrix;
import io.warpbay.testkit.TestScopes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestReporter;
import org.junit.jupiter.api.parallel.Isolated;

/** What the cases with reference values do not show. */
@Isolated
@Tag("not-emulated")
class LibrariesTest {
    private final Scope scope = TestScopes.open(DeviceKind.CUDA);

    @AfterEach
    void close() {
        scope.close();
    }

    @Test
    void aConvolutionalNetworkLearnsTheDigits(TestReporter reporter) throws IOException {
        double accuracy =
                ConvNet.heldOutAccuracy(scope, TestScopes.library(Dnn.class), TestScopes.library(Blas.class), 1);
        reporter.publishEntry("accuracy", String.valueOf(accuracy));
        assertThat(accuracy).isGreaterThanOrEqualTo(0.95);
    }

    @Test
    void theProcessHasAllPartsOfCudnnFromOneFolder(TestReporter reporter) throws IOException {
        NDArray x = scope.ones(DType.FLOAT16, 1, 8, 4, 4);
        TestScopes.library(Dnn.class).convolve(x, x, Convolution.DEFAULT);
        List<Path> mapped = Files.readAllLines(EmbeddedHost.mapsOfCudaProcess()).stream()
                .filter(line -> line.contains("/libcudnn"))
                .map(line -> Path.of(line.substring(line.indexOf('/'))))
                .distinct()
                .toList();
        reporter.publishEntry("cudnn", mapped.toString());
        assertThat(mapped)
                .hasSizeGreaterThan(5)
                .allMatch(file -> file.getParent().equals(mapped.get(0).getParent()));
    }

    @Test
    void eachGroupHasItsOwnFilterWhoseTapsAreDilated() {
        NDArray x = scope.arange(8).astype(DType.FLOAT32).reshape(1, 2, 1, 4);
        NDArray filters = scope.array(new float[] {1, 10, 100, 1000}).reshape(2, 1, 1, 2);
        assertThat(TestScopes.library(Dnn.class)
                        .convolve(x, filters, Convolution.DEFAULT.withGroups(2).withDilation(1, 2))
                        .toFloatArray())
                .containsExactly(0 + 2 * 10, 1 + 3 * 10, 4 * 100 + 6 * 1000, 5 * 100 + 7 * 1000);
    }

    @Test
    void tensorFloatComesOnlyOnRequest() {
        assumeTrue(scope.device().capability().orElseThrow().major() >= 8);
        NDArray a = scope.full(DType.FLOAT32, new long[] {512, 512}, 1 + 0x1p-16);
        NDArray identity = scope.eye(DType.FLOAT32, 512, 512);
        NDArray c = a.copy();
        TestScopes.library(Blas.class).withTf32().gemm(1, a, identity, 0, c);
        assertThat(c.max().toDouble()).isEqualTo(1);
        Dnn dnn = TestScopes.library(Dnn.class);
        NDArray images = a.reshape(2, 16, 16, 512);
        NDArray filters = identity.reshape(512, 1, 1, 512);
        Convolution last = Convolution.DEFAULT.withChannels(Channels.LAST);
        assertThat(dnn.convolve(images, filters, last).min().toDouble()).isEqualTo(1 + 0x1p-16);
        assertThat(dnn.withTf32().convolve(images, filters, last).max().toDouble())
                .isEqualTo(1);
    }

    @Test
    void attentionInHalfPrecisionNeverStoresItsScores() {
        assumeTrue(scope.device().capability().orElseThrow().major() >= 8);
        long positions = 1 << 16;
        NDArray q = scope.zeros(DType.BFLOAT16, 1, 32, positions, 8);
        assertThat(32 * positions * positions * 2).isGreaterThan(scope.device().totalBytes());
        for (boolean causal : new boolean[] {false, true}) {
            assertThat(TestScopes.library(Dnn.class)
                            .attention(q, q, q.add(3), causal)
                            .mean()
                            .toDouble())
                    .isEqualTo(3);
        }
    }

    @Test
    void norDoesAttentionWithAMask() {
        assumeTrue(scope.device().capability().orElseThrow().major() >= 8);
        long positions = 1 << 13;
        NDArray q = scope.zeros(DType.FLOAT16, 1, 1024, positions, 8);
        assertThat(1024 * positions * positions * 4)
                .isGreaterThan(scope.device().totalBytes());
        NDArray isEven = scope.arange(positions).remainder(2).equal(0);
        NDArray values = q.add(isEven.expandDims(1)).multiply(3);
        TestScopes.library(Dnn.class);

        assertThat(q.attention(
                                q,
                                values,
                                AttentionOptions.DEFAULT.withKeyMask(isEven).withCausalMask())
                        .min()
                        .toDouble())
                .isCloseTo(3, within(0.01));
    }

    @Test
    void curandsNumbersHaveTheirMomentsAndFollowTheSeed() {
        RandomArrays random = TestScopes.library(RandomArrays.class);
        for (DType type : List.of(DType.FLOAT16, DType.FLOAT32, DType.FLOAT64)) {
            NDArray normal = random.normal(scope, () -> 1, type, 1_000_001).astype(DType.FLOAT64);
            assertThat(normal.mean().toDouble()).isCloseTo(0, within(0.005));
            assertThat(normal.var().toDouble()).isCloseTo(1, within(0.007));
            assertThat(random.normal(scope, () -> 1, type, 1_000_001).toDoubleArray())
                    .isEqualTo(normal.toDoubleArray());
            assertThat(random.uniform(scope, () -> 2, type, 1_000_001).mean().toDouble())
                    .isCloseTo(0.5, within(0.002));
        }
        assertThat(random.integers(scope, () -> 3, -1, 2, 999).uniqueValues().toLongArray())
                .containsExactly(-1, 0, 1);
    }

    @Test
    void anotherThreadMayCallCurandInTheMiddleOfARecording() {
        RandomArrays random = TestScopes.library(RandomArrays.class);
        try (Scope other = TestScopes.open(DeviceKind.CUDA)) {
            NDArray count = scope.array(new int[] {0});
            RandomGenerator seeds = new Random(1);
            Recording step = scope.record(() -> {
                count.assign(count.add(1));
                CompletableFuture.runAsync(() -> assertThat(random.uniform(other, seeds, DType.FLOAT32)
                                        .toDouble())
                                .isBetween(0.0, 1.0))
                        .join();
                count.assign(count.add(1));
            });
            step.replay();
            assertThat(count.toIntArray()).containsExactly(4);
        }
    }

    @Test
    void indicesThatAreOutOfRangeNeverReachCusparse() {
        Sparse sparse = TestScopes.library(Sparse.class);
        NDArray values = scope.ones(DType.FLOAT32, 2);
        NDArray good = scope.array(new int[] {0, 1});
        assertThatThrownBy(() -> sparse.coo(2, 2, good, scope.array(new long[] {0, (1L << 32) + 1}), values))
                .isInstanceOf(IndexOutOfBoundsException.class)
                .hasMessageContaining("Entry 1 is in column 4294967297");
        assertThatThrownBy(() -> sparse.coo(2, 2, good.negative(), good, values))
                .hasMessageContaining("row -1");
        for (int[] offsets : new int[][] {{1, 1, 2}, {0, 3, 2}, {0, 1, 1}}) {
            assertThatThrownBy(() -> sparse.csr(2, 2, scope.array(offsets), good, values))
                    .hasMessageContaining("must start at 0, never fall, and end at");
        }
        assertThatThrownBy(() -> sparse.coo(1L << 31, 2, good, good, values)).hasMessageContaining("2^31 - 2 rows");
        SparseMatrix identity = sparse.coo(2, 2, good, good, values);
        Stream.of(good, values, identity.rowIndices(), identity.columnIndices())
                .forEach(array -> array.assign(1 << 30));
        assertThat(identity.matmul(scope.array(new float[] {4, 2})).toFloatArray())
                .containsExactly(4, 2);
    }

    @Test
    void measuringABellStateGivesEqualBitsAndCollapsesIt() {
        StateVectors qubits = TestScopes.library(StateVectors.class);
        RandomGenerator random = new SplittableRandom(1);
        NDArray state = scope.arange(8).equal(0).astype(DType.COMPLEX128);
        qubits.apply(state, scope.array(new int[] {1, 1, 1, -1}).reshape(2, 2).divide(Math.sqrt(2)), new int[] {0});
        qubits.apply(state, scope.array(new int[] {0, 1, 1, 0}).reshape(2, 2), new int[] {2}, 0);
        long[] outcomes = qubits.sample(state, random, 10_000, 2, 0, 1);
        assertThat(outcomes).containsOnly(0b000, 0b011);
        assertThat(LongStream.of(outcomes).filter(outcome -> outcome == 0).count())
                .isBetween(4750L, 5250L);
        long bit = qubits.measure(state, random, 2);
        assertThat(state.abs().slice(Index.at(5 * bit)).toDouble())
                .isCloseTo(1, org.assertj.core.data.Offset.offset(1e-12));
    }

    @Test
    void nvmlAgreesWithNvidiaSmi(TestReporter reporter) throws Exception {
        GpuMonitor monitor = TestScopes.library(GpuMonitor.class);
        NDArray a = scope.ones(DType.FLOAT32, 8192, 8192).eval();
        long calls = Duration.ofSeconds(4)
                .dividedBy(Stream.generate(
                                () -> scope.time(() -> a.matmul(a).eval().close()))
                        .skip(1)
                        .findFirst()
                        .orElseThrow());
        for (long call = 0; call < calls; call++) {
            a.matmul(a).eval().close();
        }
        Thread.sleep(2500);
        Process smi = new ProcessBuilder(
                        "nvidia-smi",
                        "--id=GPU-" + scope.device().uuid().orElseThrow(),
                        "--format=csv,noheader,nounits",
                        "--query-gpu=utilization.gpu,memory.used,memory.total,temperature.gpu,power.draw")
                .start();
        double[] told = Stream.of(new String(smi.getInputStream().readAllBytes(), UTF_8).split(","))
                .mapToDouble(Double::parseDouble)
                .toArray();
        GpuMonitor.Reading read = monitor.read(scope.device());
        scope.synchronize();
        reporter.publishEntry("nvml", read + " " + Arrays.toString(told));
        assertThat((double) read.busyPercent().orElseThrow()).isGreaterThan(50).isBetween(told[0] - 10, told[0] + 10);
        assertThat(read.usedBytes().orElseThrow() / 0x1p20).isBetween(told[1] - 2, told[1] + 2);
        assertThat(read.totalBytes().orElseThrow() / 0x1p20).isBetween(told[2] - 1, told[2] + 1);
        assertThat((double) read.celsius().orElseThrow()).isBetween(told[3] - 3, told[3] + 3);
        assertThat(read.watts().orElseThrow()).isBetween(0.9 * told[4], 1.1 * told[4]);
    }

    @Test
    void threadsOnTheirOwnStreamsShareHandlesAndPlans() throws Exception {
        Dnn dnn = TestScopes.library(Dnn.class);
        Function<Scope, float[]> job = own -> {
            NDArray x = own.normal(new SplittableRandom(3), DType.FLOAT32, 2, 8, 33, 33);
            NDArray y =
                    dnn.convolve(x, x.slice(Index.all(), Index.all(), Index.to(3), Index.to(3)), Convolution.DEFAULT);
            return y.rfftn()
                    .irfftn(FftOptions.DEFAULT.withLengths(y.shape()))
                    .solve(own.ones(DType.FLOAT32, 31))
                    .toFloatArray();
        };
        float[] alone = job.apply(scope);
        ExecutorService threads = Executors.newFixedThreadPool(12);
        for (Future<float[]> result : threads.invokeAll(Collections.<Callable<float[]>>nCopies(300, () -> {
            try (Scope own = scope.openScope(StreamPolicy.OWN)) {
                return job.apply(own);
            }
        }))) {
            assertThat(result.get()).isEqualTo(alone);
        }
        threads.shutdown();
    }

    @Test
    void theCacheOfPlansIsBounded() {
        LongUnaryOperator freeAfter = first -> {
            for (long length = first; length < first + 400; length++) {
                try (Scope own = scope.openScope()) {
                    own.ones(DType.COMPLEX128, length).fft();
                }
            }
            scope.device().trim();
            return scope.device().memory().freeBytes();
        };
        // Most of these lengths have a large prime factor, and so a plan with a table of several megabytes.
        long first = freeAfter.applyAsLong(100_000);
        assertThat(first - freeAfter.applyAsLong(100_400)).isLessThan(200 << 20);
    }

    @Test
    void aWorkspaceCountsTowardTheQuota() {
        try (Warpbay warpbay = Warpbay.start(Map.of("warpbay.device", "cuda", "warpbay.tenant.quota", "4MiB"));
                Scope small = warpbay.service(ArrayService.class).openScope()) {
            NDArray x = small.ones(DType.COMPLEX128, 100_003).eval();
            assertThatThrownBy(x::fft)
                    .isInstanceOf(OutOfDeviceMemoryException.class)
                    .hasMessageContaining("quota");
            assertThat(x.slice(Index.to(100)).fft().real().max().toDouble()).isEqualTo(100);
        }
    }
}
