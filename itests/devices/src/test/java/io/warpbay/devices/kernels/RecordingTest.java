package io.warpbay.devices.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Recording;
import io.warpbay.array.Scope;
import io.warpbay.array.StreamPolicy;
import io.warpbay.device.DeviceKind;
import io.warpbay.dnn.Convolution;
import io.warpbay.dnn.Dnn;
import io.warpbay.examples.GridKernels;
import io.warpbay.kernel.JavaKernels;
import io.warpbay.kernel.Kernel;
import io.warpbay.sparse.Sparse;
import io.warpbay.sparse.SparseMatrix;
import io.warpbay.testkit.OnEveryDevice;
import io.warpbay.testkit.TestScopes;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecordingTest {
    @OnEveryDevice
    void aReplayTakesNewContents(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            Kernel saxpy = TestScopes.service(JavaKernels.class).compile(GridKernels.class, "saxpy");
            NDArray x = scope.array(new float[] {3, 1, 2});
            NDArray total = scope.zeros(DType.FLOAT32, 3);
            NDArray sorted = scope.empty(DType.FLOAT32, 3);
            Recording step = scope.record(() -> {
                saxpy.launchOver(3, 2f, x.subtract(x.min()), total);
                sorted.assign(x.sort().cumulativeSum(0).map((float v) -> -v));
            });
            NDArray earlier = total.add(100);
            x.copyFrom(new float[] {5, 9, 7});
            step.replay();
            assertThat(sorted.toFloatArray()).containsExactly(-5, -12, -21);
            x.assign(x.multiply(10));
            step.replay();
            assertThat(total.toFloatArray()).containsExactly(4, 88, 46);
            assertThat(earlier.toFloatArray()).containsExactly(104, 100, 102);
            step.close();
            assertThatThrownBy(step::replay).hasMessageContaining("has been closed");
        }
    }

    @OnEveryDevice
    void anArrayMayBeReplacedByAFunctionOfItself(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind);
                Scope other = scope.openScope(StreamPolicy.OWN)) {
            NDArray matrix = scope.array(new float[] {1, 1, 1, 0}).reshape(2, 2);
            NDArray pair = scope.array(new float[] {1, 0}).reshape(2, 1);
            NDArray line = scope.arange(4);
            Recording step = scope.record(() -> {
                pair.assign(matrix.matmul(pair));
                line.assign(line.flip(0).add(1));
            });
            for (int i = 0; i < 20; i++) {
                step.replay();
            }
            assertThat(other.borrow(pair).add(0).toFloatArray()).containsExactly(17711, 10946);
            assertThat(line.toLongArray()).containsExactly(24, 23, 22, 21);
        }
    }

    @OnEveryDevice
    void javaValuesAreRecordedAsTheyWere(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            Kernel saxpy = TestScopes.service(JavaKernels.class).compile(GridKernels.class, "saxpy");
            float[] rate = {1};
            NDArray x = scope.zeros(DType.FLOAT32, 1);
            NDArray y = scope.zeros(DType.FLOAT32, 1);
            Recording step = scope.record(() -> {
                x.assign(x.add(rate[0]));
                saxpy.launchOver(1, rate[0], scope.empty(DType.FLOAT32, 1).add(1), y);
            });
            rate[0] = 100;
            IntStream.range(0, 10).forEach(i -> step.replay());
            assertThat(List.of(x.toDouble(), y.toDouble())).containsExactly(11.0, 11.0);
        }
    }

    @OnEveryDevice
    void eachReplayHasItsOwnFaults(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            NDArray table = scope.arange(3);
            NDArray at = scope.array(new int[] {1});
            NDArray found = scope.zeros(DType.INT64, 1);
            NDArray total = scope.zeros(DType.INT64, 1);
            NDArray steps = scope.zeros(DType.INT64, 1);
            Recording step = scope.record(() -> {
                total.assign(total.add(found.assign(table.take(at, 0))));
                steps.assign(steps.add(1));
            });
            at.assign(3);
            step.replay();
            NDArray ofBadReplay = found.copy();
            at.assign(2);
            step.replay();
            assertThat(List.of(found.toLong(), steps.toLong())).containsExactly(2L, 3L);
            assertThatThrownBy(ofBadReplay::toLong).isInstanceOf(IndexOutOfBoundsException.class);
            assertThatThrownBy(total::toLong).isInstanceOf(IndexOutOfBoundsException.class);
        }
    }

    @OnEveryDevice
    void aFaultInAReplayIsReported(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            NDArray x = scope.array(new int[] {5});
            NDArray y = scope.zeros(DType.INT32, 1);
            Recording step = scope.record(() -> y.assign(x.map((int v) -> 10 / v)));
            assertThat(y.toLong()).isEqualTo(2);
            x.copyFrom(new int[] {0});
            step.replay();
            assertThatThrownBy(y::toLong)
                    .isInstanceOf(ArithmeticException.class)
                    .hasMessageContaining("RecordingTest.java");
            x.close();
            assertThatThrownBy(step::replay).isInstanceOf(IllegalStateException.class);
        }
    }

    @OnEveryDevice
    void whatCannotBeRecordedIsRefused(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            NDArray x = scope.arange(4);
            NDArray matrix = scope.eye(DType.FLOAT64, 2, 2);
            List<Runnable> calls = List.of(
                    x::toLongArray,
                    x::nonzero,
                    matrix::cholesky,
                    matrix::det,
                    matrix::eigh,
                    matrix::inv,
                    matrix::lu,
                    matrix::qr,
                    matrix::svdvals,
                    () -> matrix.lstsq(matrix),
                    scope::synchronize,
                    scope::mark,
                    () -> x.copyFrom(new long[4]),
                    () -> scope.array(new int[1]),
                    () -> scope.time(() -> {}),
                    () -> scope.record(() -> {}),
                    () -> scope.uniform(new Random(1), DType.FLOAT32, 4));
            calls.forEach(call -> assertThatThrownBy(() -> scope.record(call))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("cannot be recorded"));
            assertThat(x.sum().toLong()).isEqualTo(6);
        }
    }

    @OnEveryDevice
    void fourierTransformsAreRecorded(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            NDArray x = scope.zeros(DType.FLOAT64, 4);
            NDArray spectrum = scope.empty(DType.FLOAT64, 3);
            Recording step = scope.record(() -> spectrum.assign(x.rfft().real()));
            x.copyFrom(new double[] {1, 2, 3, 4});
            step.replay();
            assertThat(spectrum.toDoubleArray()).containsExactly(10, -2, -2);
        }
    }

    @Test
    void convolutionsAndSparseProductsAreRecorded() {
        Dnn dnn = TestScopes.library(Dnn.class);
        try (Scope scope = TestScopes.open(DeviceKind.CUDA)) {
            NDArray pairs = scope.ones(DType.FLOAT32, 1, 1, 1, 2);
            SparseMatrix matrix = TestScopes.service(Sparse.class)
                    .fromDense(scope.array(new float[] {0, 2, 0, 1, 0, -1}).reshape(2, 3), SparseMatrix.Format.CSR);
            NDArray x = scope.zeros(DType.FLOAT32, 1, 1, 1, 4);
            NDArray y = scope.empty(DType.FLOAT32, 2);
            Recording step = scope.record(() -> y.assign(
                    matrix.matmul(dnn.convolve(x, pairs, Convolution.DEFAULT).reshape(3))));
            x.copyFrom(new float[] {1, 2, 4, 8});
            step.replay();
            assertThat(y.toFloatArray()).containsExactly(12, -9);
        }
    }
}
