package io.warpbay.engine.ops.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.array.StreamPolicy;
import io.warpbay.device.DeviceKind;
import io.warpbay.testkit.OnEveryDevice;
import io.warpbay.testkit.TestScopes;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The bounds are at a chance of about one in a million, and the seeds are fixed. */
class RandomTest {
    private static final int COUNT = 200_001;
    private static final double KOLMOGOROV = 2.7 / Math.sqrt(COUNT);

    @OnEveryDevice
    void uniformValuesFollowTheirDistributionAndStayBelowOne(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            Map.of(DType.BFLOAT16, 0x1p-8, DType.FLOAT16, 0x1p-11, DType.FLOAT32, 0.0, DType.FLOAT64, 0.0)
                    .forEach((type, step) -> {
                        double[] values = scope.uniform(new SplittableRandom(1), type, COUNT)
                                .toDoubleArray();
                        assertThat(Math.abs(lagOneCorrelation(values))).isLessThan(5 / Math.sqrt(COUNT));
                        assertThat(distance(values, x -> x)).as("%s", type).isLessThan(KOLMOGOROV + step);
                        assertThat(DoubleStream.of(values).allMatch(x -> x >= 0 && x < 1))
                                .isTrue();
                    });
        }
    }

    @OnEveryDevice
    void normalValuesFollowTheirDistribution(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            for (DType type : List.of(DType.FLOAT16, DType.FLOAT32, DType.FLOAT64)) {
                double[] values =
                        scope.normal(new SplittableRandom(2), type, COUNT).toDoubleArray();
                assertThat(Math.abs(lagOneCorrelation(values))).isLessThan(5 / Math.sqrt(COUNT));
                assertThat(distance(values, RandomTest::normalDistribution))
                        .as("%s", type)
                        .isLessThan(KOLMOGOROV);
            }
        }
    }

    @OnEveryDevice
    void integersAreEvenOverSmallAndHugeRanges(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            assertThat(chiSquared(
                            LongStream.of(scope.integers(new SplittableRandom(3), -3, 3, COUNT)
                                            .toLongArray())
                                    .map(x -> x + 3),
                            6))
                    .isLessThan(36);
            // A remainder would favour the first third of this range twice over.
            long[] huge = scope.integers(new SplittableRandom(4), Long.MIN_VALUE, 1L << 62, COUNT)
                    .toLongArray();
            assertThat(chiSquared(LongStream.of(huge).map(x -> (x >> 61) + 4), 6))
                    .isLessThan(36);
            assertThat(chiSquared(LongStream.of(huge).map(x -> Math.floorMod(x, 6)), 6))
                    .isLessThan(36);
        }
    }

    @OnEveryDevice
    void aSeedDecidesTheValuesOfAnyLength(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            for (long[] shape : new long[][] {{}, {1}, {3, 5}, {4099}}) {
                RandomGenerator seeds = new SplittableRandom(5);
                NDArray first = scope.normal(seeds, DType.FLOAT32, shape);
                assertThat(first.shape()).isEqualTo(shape);
                assertThat(scope.normal(seeds, DType.FLOAT32, shape).toFloatArray())
                        .isNotEqualTo(first.toFloatArray());
                try (Scope other = scope.openScope(StreamPolicy.OWN)) {
                    assertThat(other.normal(new SplittableRandom(5), DType.FLOAT32, shape)
                                    .toFloatArray())
                            .isEqualTo(first.toFloatArray());
                }
            }
            assertThat(scope.integers(new Random(1), 0, 9, 2, 0).shape()).containsExactly(2, 0);
            assertThatThrownBy(() -> scope.integers(new Random(1), 4, 4)).hasMessageContaining("upper end is left out");
            assertThatThrownBy(() -> scope.uniform(new Random(1), DType.INT32)).hasMessageContaining("use integers");
        }
    }

    private static double distance(double[] values, DoubleUnaryOperator distribution) {
        double[] sorted = DoubleStream.of(values).sorted().toArray();
        return IntStream.range(0, COUNT)
                .mapToDouble(i -> Math.abs(distribution.applyAsDouble(sorted[i]) - (i + 0.5) / COUNT))
                .max()
                .orElseThrow();
    }

    private static double lagOneCorrelation(double[] values) {
        double mean = DoubleStream.of(values).average().orElseThrow();
        return IntStream.range(1, COUNT)
                        .mapToDouble(i -> (values[i] - mean) * (values[i - 1] - mean))
                        .sum()
                / DoubleStream.of(values).map(x -> (x - mean) * (x - mean)).sum();
    }

    private static double normalDistribution(double x) {
        double sum = 0;
        double term = x;
        for (int odd = 3; odd < 200; odd += 2) {
            sum += term;
            term *= x * x / odd;
        }
        return 0.5 + sum * Math.exp(-x * x / 2) / Math.sqrt(2 * Math.PI);
    }

    private static double chiSquared(LongStream bins, int count) {
        double[] seen = new double[count];
        bins.forEach(bin -> seen[(int) bin]++);
        double expected = (double) COUNT / count;
        return DoubleStream.of(seen)
                .map(each -> (each - expected) * (each - expected) / expected)
                .sum();
    }
}
