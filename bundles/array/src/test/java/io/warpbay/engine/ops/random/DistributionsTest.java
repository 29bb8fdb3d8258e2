package io.warpbay.engine.ops.random;

import static io.warpbay.testing.ArrayAssertions.assertArrayEqual;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.testkit.NumPy;
import io.warpbay.testkit.OnEveryDevice;
import io.warpbay.testkit.TestScopes;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** The bounds are five deviations, and the seeds are fixed. */
class DistributionsTest {
    private static final int COUNT = 100_000;

    @OnEveryDevice
    @Tag("slow-emulation")
    void drawsFollowSciPysDistributions(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            NumPy.CASES.get("distributions").properties().forEach(law -> {
                double[] values = draw(scope, law.getKey(), COUNT).toDoubleArray();
                for (JsonNode point : law.getValue()) {
                    double edge = point.get(0).asDouble();
                    assertShare(
                            law.getKey() + " up to " + edge,
                            DoubleStream.of(values).filter(x -> x <= edge).count(),
                            point.get(1).asDouble());
                }
            });
        }
    }

    @OnEveryDevice
    @Tag("slow-emulation")
    void aSeedGivesTheSameBitsOnEveryDeviceAndFromArraysOfParameters(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind);
                Scope cpu = TestScopes.open(DeviceKind.CPU)) {
            NumPy.CASES
                    .get("distributions")
                    .fieldNames()
                    .forEachRemaining(law -> assertArrayEqual(drawFromArrays(scope, law, 3000), draw(cpu, law, 3000)));
            List<Function<Scope, NDArray>> others = List.of(
                    on -> on.uniform(seeds(), DType.FLOAT16, 999),
                    on -> on.uniform(seeds(), DType.FLOAT64, 999),
                    on -> on.normal(seeds(), DType.FLOAT32, 9999),
                    on -> on.normal(seeds(), DType.FLOAT64, 9999),
                    on -> on.exponential(seeds(), DType.FLOAT32, 999),
                    on -> on.integers(seeds(), -5, 1L << 40, 999),
                    on -> on.permutation(seeds(), 999),
                    on -> on.choice(seeds(), on.arange(5000), on.uniform(seeds(), DType.FLOAT32, 5000), true, 999),
                    on -> on.choice(seeds(), on.arange(5000), on.uniform(seeds(), DType.FLOAT32, 5000), false, 99));
            others.forEach(draw -> assertArrayEqual(draw.apply(scope), draw.apply(cpu)));
        }
    }

    @OnEveryDevice
    @Tag("slow-emulation")
    void permutationsAndChoicesHaveTheirChances(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            long[] order = scope.permutation(seeds(), COUNT).toLongArray();
            assertThat(LongStream.of(order).sorted().toArray())
                    .isEqualTo(LongStream.range(0, COUNT).toArray());
            assertShare(
                    "early values in the first half",
                    LongStream.of(order)
                            .limit(COUNT / 2)
                            .filter(x -> x < COUNT / 2)
                            .count(),
                    0.25);
            NDArray rows = scope.arange(8).reshape(4, 2);
            assertThat(List.of(scope.permutation(seeds(), rows).toArray(long[][].class)))
                    .containsExactlyInAnyOrder(rows.toArray(long[][].class));

            NDArray weights = scope.array(new double[] {1e308, 0, 3e307, 7e307});
            long[] weighted = scope.choice(seeds(), scope.arange(4), weights, true, COUNT)
                    .bincount()
                    .toLongArray();
            long[] even =
                    scope.choice(seeds(), scope.arange(4), COUNT).bincount().toLongArray();
            double[] shares = {0.5, 0, 0.15, 0.35};
            for (int i = 0; i < 4; i++) {
                assertShare("weighted " + i, weighted[i], shares[i]);
                assertShare("even " + i, even[i], 0.25);
            }
            assertThat(scope.choice(seeds(), scope.arange(4), weights, false, 3).toLongArray())
                    .containsExactlyInAnyOrder(0, 2, 3);
            assertThat(scope.choice(seeds(), rows, 5, 0, 3).shape()).containsExactly(5, 0, 3, 2);

            // Of many rows with the weights 1 and 3, a few drawn without replacement are heavy three times in four.
            NDArray isHeavy = scope.arange(COUNT).remainder(2);
            assertThat(scope.choice(seeds(), isHeavy, isHeavy.multiply(2).add(1), false, 1000)
                            .sum()
                            .toLong())
                    .isBetween(680L, 820L);
        }
    }

    @OnEveryDevice
    void theEndsOfEachRangeAreDrawnExactlyAndWhatLiesBeyondIsRefused(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            assertThat(scope.binomial(
                                    seeds(), scope.array(new int[] {0, 70, 70}), scope.array(new double[] {0.5, 0, 1}))
                            .toLongArray())
                    .containsExactly(0, 0, 70);
            assertThat(scope.poisson(seeds(), 0, 2).toLongArray()).containsOnly(0);
            assertThat(scope.gamma(seeds(), 0, DType.FLOAT64, 2).toDoubleArray())
                    .containsOnly(0);
            assertThat(scope.poisson(seeds(), scope.zeros(DType.FLOAT32, 0, 2)).shape())
                    .containsExactly(0, 2);

            assertThatThrownBy(() -> scope.gamma(seeds(), Double.NaN, DType.FLOAT32))
                    .hasMessageContainingAll("shape parameter", "NaN");
            assertThatThrownBy(() -> scope.poisson(seeds(), scope.array(new double[] {1, -2})))
                    .hasMessageContainingAll("mean", "-2");
            assertThatThrownBy(() -> scope.binomial(seeds(), 3, 1.5)).hasMessageContaining("from 0 to 1,");
            assertThatThrownBy(() -> scope.choice(seeds(), scope.arange(2), scope.arange(2), false, 2))
                    .hasMessageContaining("Only 1 weights");
        }
    }

    private static void assertShare(String what, long count, double chance) {
        assertThat((double) count)
                .as(what)
                .isCloseTo(chance * COUNT, within(5 * Math.sqrt(COUNT * chance * (1 - chance))));
    }

    private static NDArray draw(Scope scope, String law, long count) {
        double[] given = parametersOf(law);
        return law.startsWith("gamma")
                ? scope.gamma(seeds(), given[0], DType.FLOAT64, count)
                : given.length == 1
                        ? scope.poisson(seeds(), given[0], count)
                        : scope.binomial(seeds(), (long) given[0], given[1], count);
    }

    private static NDArray drawFromArrays(Scope scope, String law, long count) {
        List<NDArray> given = scope.array(parametersOf(law))
                .expandDims(1)
                .broadcastTo(parametersOf(law).length, count)
                .unstack(0);
        return law.startsWith("gamma")
                ? scope.gamma(seeds(), given.get(0))
                : given.size() == 1
                        ? scope.poisson(seeds(), given.get(0))
                        : scope.binomial(seeds(), given.get(0), given.get(1));
    }

    private static double[] parametersOf(String law) {
        return Stream.of(law.split(" "))
                .skip(1)
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    private static RandomGenerator seeds() {
        return new SplittableRandom(7);
    }
}
