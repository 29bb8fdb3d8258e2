package io.warpbay.engine.ops.signal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.array.SignalFunctions;
import io.warpbay.device.DeviceKind;
import io.warpbay.testkit.OnEveryDevice;
import io.warpbay.testkit.TestScopes;
import java.lang.management.ManagementFactory;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SlidingWindowsTest {
    @OnEveryDevice
    void windowsShareTheMemoryAndCanBeWrittenOnlyWhereTheyDoNotOverlap(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            NDArray x = scope.array(new int[] {1, 2, 3, 4, 5});
            NDArray windows = x.slidingWindowView(2, 0);

            windows.slice(Index.all().by(3)).assign(0);

            assertThat(windows.toArray(int[][].class)).isEqualTo(new int[][] {{0, 0}, {0, 3}, {3, 0}, {0, 0}});
            assertThatThrownBy(() -> windows.assign(1)).hasMessageContaining("copy it first");
            assertThatThrownBy(() -> x.slidingWindowView(6, 0)).hasMessageContaining("No window of the length 6");
            assertThat(windows.astype(DType.INT32)
                            .matmul(scope.array(new int[] {1, 10}))
                            .toIntArray())
                    .containsExactly(0, 30, 3, 0);
        }
    }

    @Test
    void viewsOfViewsOfDeferredValuesGiveWhatArithmeticDoes() {
        Random random = new Random(23);
        try (Scope scope = TestScopes.open(DeviceKind.CPU)) {
            for (int round = 0; round < 300; round++) {
                int columns = 1 + random.nextInt(9);
                int length = 1 + random.nextInt(3 * columns);
                int hop = 1 + random.nextInt(4);
                // Element i of the transposed table, in row-major order
                IntToLongFunction element = i -> 7L * (i % 3 * columns + i / 3);
                NDArray flat = scope.arange(3L * columns)
                        .multiply(7)
                        .reshape(3, columns)
                        .transpose()
                        .add(0)
                        .reshape(-1);

                long[] sums = flat.slidingWindowView(length, 0)
                        .slice(Index.all().by(hop))
                        .sum(1)
                        .toLongArray();

                assertThat(sums)
                        .isEqualTo(IntStream.iterate(0, first -> first + length <= 3 * columns, first -> first + hop)
                                .mapToLong(first -> IntStream.range(first, first + length)
                                        .mapToLong(element)
                                        .sum())
                                .toArray());
            }
        }
    }

    /** The products of this convolution would take 400 MB. */
    @Test
    @Tag("not-emulated")
    void aLongFilterStoresNoProducts() {
        try (Scope scope = TestScopes.open(DeviceKind.CPU)) {
            com.sun.management.ThreadMXBean threads =
                    (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
            long before = threads.getCurrentThreadAllocatedBytes();

            double[] sums = scope.ones(DType.FLOAT64, 10_000)
                    .convolve(scope.ones(DType.FLOAT64, 5000), SignalFunctions.Mode.SAME)
                    .toDoubleArray();

            assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(40 << 20);
            assertThat(sums).startsWith(2500, 2501).contains(5000).endsWith(2502, 2501);
        }
    }
}
