package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.dnn.Activation;
import io.warpbay.dnn.Pooling;
import io.warpbay.internal.dnn.Definitions;
import io.warpbay.internal.dnn.Window;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What stands in where cuDNN has no engine, on the CPU: values by arithmetic, and gradients by finite differences. */
class CudnnDefinitionsTest {
    private static final double STEP = 1e-6;

    private final Running running = Running.start(Map.of("warpbay.device", "cpu"));
    private final Scope scope = running.scope();
    private final Random random = new Random(19);

    @AfterEach
    void stop() {
        running.close();
    }

    @Test
    void activations() {
        Map<Activation, DoubleUnaryOperator> functions = Map.of(
                Activation.RELU, x -> Math.max(x, 0),
                Activation.SIGMOID, x -> 1 / (1 + Math.exp(-x)),
                Activation.TANH, Math::tanh,
                Activation.ELU, x -> x > 0 ? x : Math.expm1(x),
                Activation.SILU, x -> x / (1 + Math.exp(-x)));
        functions.forEach((function, expected) -> {
            UnaryOperator<NDArray> forward =
                    x -> last(List.of(x, zeros(x.shape())), arrays -> Definitions.activate(function, arrays));
            NDArray x = random(20);
            NDArray dy = random(20);
            assertClose(
                    forward.apply(x),
                    DoubleStream.of(x.toDoubleArray()).map(expected).toArray());
            assertGradient(
                    last(List.of(x, dy, zeros(20)), arrays -> Definitions.activate(function, arrays)), forward, x, dy);
        });
    }

    @ParameterizedTest
    @CsvSource({"MAX", "AVERAGE"})
    void pooling(Pooling.Kind kind) {
        Window window = new Window(List.of(3L, 2L), List.of(2L, 2L), List.of(1L, 1L), List.of(1L, 1L));
        UnaryOperator<NDArray> forward =
                x -> last(List.of(x, zeros(1, 1, 2, 2)), arrays -> Definitions.pool(kind, window, arrays));
        // Of 1 to 12 in four rows, the windows see {1, 4}, {2, 3, 5, 6}, {4, 7, 10} and {5, 6, 8, 9, 11, 12}.
        assertClose(
                forward.apply(scope.arange(12).add(1).astype(DType.FLOAT64).reshape(1, 1, 4, 3)),
                kind == Pooling.Kind.MAX
                        ? new double[] {4, 6, 10, 12}
                        : new double[] {5 / 6.0, 16 / 6.0, 21 / 6.0, 51 / 6.0});
        NDArray x = random(1, 1, 4, 3);
        NDArray dy = random(1, 1, 2, 2);
        assertGradient(
                last(
                        List.of(x, forward.apply(x), dy, zeros(x.shape())),
                        arrays -> Definitions.pool(kind, window, arrays)),
                forward,
                x,
                dy);
    }

    @Test
    void batchNormalisation() {
        long[] channels = {1, 2, 1, 1};
        NDArray scale = scope.array(new double[] {2, 3}).reshape(channels);
        NDArray bias = scope.array(new double[] {10, 20}).reshape(channels);
        BiFunction<NDArray, NDArray, List<NDArray>> forward = (x, factor) -> {
            List<NDArray> arrays = List.of(x, factor, bias, zeros(x.shape()), zeros(channels), zeros(channels));
            Definitions.normalize(arrays, 3);
            return arrays;
        };
        // Each channel has a variance of one, so with that epsilon its values are halved.
        assertClose(
                forward.apply(scope.array(new double[] {1, 3, 5, 7}).reshape(1, 2, 1, 2), scale)
                        .get(3),
                new double[] {9, 11, 18.5, 21.5});

        NDArray x = random(2, 2, 3, 1);
        NDArray dy = random(2, 2, 3, 1);
        List<NDArray> saved = forward.apply(x, scale);
        List<NDArray> arrays =
                List.of(x, scale, saved.get(4), saved.get(5), dy, zeros(x.shape()), zeros(channels), zeros(channels));
        Definitions.normalizeBackward(arrays);
        assertGradient(arrays.get(5), moved -> forward.apply(moved, scale).get(3), x, dy);
        assertGradient(arrays.get(6), moved -> forward.apply(x, moved).get(3), scale, dy);
        assertClose(arrays.get(7), dy.sum(0, 2, 3).toDoubleArray());
    }

    private void assertGradient(NDArray gradient, UnaryOperator<NDArray> function, NDArray at, NDArray dy) {
        assertClose(
                gradient,
                IntStream.range(0, (int) at.size())
                        .mapToDouble(i -> {
                            NDArray step = scope.arange(at.size())
                                    .equal(i)
                                    .astype(DType.FLOAT64)
                                    .multiply(STEP)
                                    .reshape(at.shape());
                            return function.apply(at.add(step))
                                            .subtract(function.apply(at.subtract(step)))
                                            .multiply(dy)
                                            .sum()
                                            .toDouble()
                                    / (2 * STEP);
                        })
                        .toArray());
    }

    private static void assertClose(NDArray actual, double[] expected) {
        assertThat(actual.toDoubleArray()).containsExactly(expected, within(1e-7));
    }

    private static NDArray last(List<NDArray> arrays, Consumer<List<NDArray>> definition) {
        definition.accept(arrays);
        return arrays.get(arrays.size() - 1);
    }

    private NDArray zeros(long... shape) {
        return scope.zeros(DType.FLOAT64, shape);
    }

    private NDArray random(long... shape) {
        return scope.array(random.doubles(LongStream.of(shape).reduce(1, Math::multiplyExact), -2, 2)
                        .toArray())
                .reshape(shape);
    }
}
