package io.warpbay.devices.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.warpbay.array.DType;
import io.warpbay.array.HostBuffer;
import io.warpbay.array.NDArray;
import io.warpbay.array.Recording;
import io.warpbay.array.Scope;
import io.warpbay.array.StreamPolicy;
import io.warpbay.device.DeviceKind;
import io.warpbay.device.Event;
import io.warpbay.kernel.CudaKernels;
import io.warpbay.kernel.Grid;
import io.warpbay.kernel.Kernel;
import io.warpbay.testkit.TestScopes;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Isolated;

/** A kernel that spins until the host releases it holds up whoever waits for it, so none of these may. */
@Isolated("Any other test that loads a kernel would wait for it")
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("not-emulated")
class NeighboursTest {
    @Test
    void othersGoOnBesideALongKernel() {
        try (Scope root = TestScopes.open(DeviceKind.CUDA);
                Scope slow = root.openScope(StreamPolicy.OWN);
                Scope quick = root.openScope(StreamPolicy.OWN)) {
            Kernel spin = TestScopes.service(CudaKernels.class)
                    .compile("__global__ void spin(const volatile int* go) { while (*go == 0) {} }", "spin");
            HostBuffer signal = slow.hostBuffer(4);
            ByteBuffer go = signal.bytes();
            NDArray small = slow.empty(DType.FLOAT32, 100);
            NDArray fresh = slow.array(new double[] {0});
            Runnable others = () -> {
                quick.hostBuffer(1 << 20).close();
                assertThat(quick.array(new float[100]).add(1).sum().toDouble()).isEqualTo(100);
            };
            others.run();
            slow.arange(3).take(slow.array(new int[] {1}), 0);
            Event beforeKernel = slow.mark();
            spin.launch(Grid.of(1, 1), signal.asArray(DType.INT32, 1));
            List<CompletableFuture<?>> waiting = List.of(
                    start(() -> IntStream.range(0, 100).forEach(i -> small.copyFrom(new float[100]))),
                    start(() -> fresh.cosh().atanh().log1p().cos().eval()));
            try {
                assertThat(beforeKernel.await(Duration.ofMinutes(1))).isTrue();
                assertThat(slow.mark().await(Duration.ofSeconds(1))).isFalse();
                HostBuffer inUse = slow.hostBuffer(400);
                IntStream.range(0, 20).forEach(i -> others.run());
                inUse.close();
            } finally {
                go.putInt(0, 1);
                waiting.forEach(CompletableFuture::join);
            }
        }
    }

    @Test
    void transformsArePlannedInTheMiddleOfARecording() {
        try (Scope scope = TestScopes.open(DeviceKind.CUDA);
                Scope other = TestScopes.open(DeviceKind.CUDA)) {
            NDArray matrix = scope.ones(DType.FLOAT32, 8, 128);
            NDArray total = scope.zeros(DType.FLOAT32, 8, 8);
            AtomicInteger length = new AtomicInteger(1000);
            Recording step = scope.record(() -> {
                for (int part = 0; part < 3; part++) {
                    total.assign(total.add(matrix.matmul(matrix.transpose()).divide(16)));
                    int points = length.addAndGet(37);
                    start(() -> assertThat(other.ones(DType.FLOAT64, points)
                                            .rfft()
                                            .abs()
                                            .max()
                                            .toDouble())
                                    .isCloseTo(points, within(1e-9)))
                            .join();
                }
            });
            step.replay();
            assertThat(total.toFloatArray()).containsOnly(48);
        }
    }

    private static CompletableFuture<Void> start(Runnable work) {
        return CompletableFuture.runAsync(work, task -> new Thread(task).start());
    }
}
