package io.warpbay.engine.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.warpbay.array.Compiled;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.testkit.OnEveryDevice;
import io.warpbay.testkit.TestScopes;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What {@code compile} makes of products, against the same sums in Java's doubles. */
class CompiledProductsTest {
    private static final int BATCH = 2;
    private static final int HEADS = 3;
    private static final int LENGTH = 16;
    private static final int DEPTH = 8;
    private static final int WIDTH = HEADS * DEPTH;

    @OnEveryDevice
    void aProductWithItsBias(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            NDArray weights = noise(scope, DType.FLOAT32, 1, 5, 7);
            NDArray bias = noise(scope, DType.FLOAT32, 2, 7);
            Compiled layer = scope.compile(
                    inputs -> List.of(inputs.get(0).matmul(weights).add(bias)));
            double[] w = weights.toDoubleArray();
            double[] b = bias.toDoubleArray();
            for (int seed = 3; seed < 5; seed++) {
                NDArray input = noise(scope, DType.FLOAT32, seed, 2, 3, 5);
                double[] x = input.toDoubleArray();
                double[] expected = IntStream.range(0, 42)
                        .mapToDouble(i -> b[i % 7] + sum(5, k -> x[i / 7 * 5 + k] * w[k * 7 + i % 7]))
                        .toArray();

                NDArray result = layer.apply(input).get(0);

                assertThat(result.shape()).containsExactly(2, 3, 7);
                assertThat(result.toDoubleArray()).containsExactly(expected, within(1e-5));
            }
        }
    }

    @OnEveryDevice
    void attentionInTheWaysThatPeopleWriteIt(DeviceKind kind) {
        List<Form> forms = List.of(
                new Form(0.25, 1, scores -> scores.multiply(0.25).softmax(-1)),
                new Form(0.5, 1, scores -> {
                    NDArray scaled = scores.divide(2);
                    NDArray terms = scaled.subtract(scaled.max(3).expandDims(3)).exp();
                    return terms.divide(terms.sum(3).expandDims(3));
                }),
                new Form(-2, 1, scores -> scores.multiply(-2).softmax(3)),
                new Form(1, 2, scores -> scores.softmax(-1).multiply(2)));
        try (Scope scope = TestScopes.open(kind)) {
            List<NDArray> inputs = IntStream.range(0, 3)
                    .mapToObj(seed -> noise(scope, DType.FLOAT16, seed, BATCH, LENGTH, HEADS, DEPTH))
                    .toList();
            for (Form form : forms) {
                Compiled attention = scope.compile(all -> {
                    List<NDArray> x = all.stream()
                            .map(each -> each.permuteDims(0, 2, 1, 3))
                            .toList();
                    return List.of(form.weights
                            .apply(x.get(0).matmul(x.get(1).matrixTranspose()))
                            .matmul(x.get(2))
                            .permuteDims(0, 2, 1, 3));
                });
                double[] expected =
                        attention(inputs.stream().map(NDArray::toDoubleArray).toList(), form);
                for (int call = 0; call < 2; call++) {
                    assertThat(attention
                                    .apply(inputs.toArray(new NDArray[0]))
                                    .get(0)
                                    .toDoubleArray())
                            .containsExactly(expected, within(4e-3));
                }
            }
        }
    }

    @OnEveryDevice
    void maskedAttentionIsWhatItsStepsGiveAlsoWhereNoKeyIsSeen(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            NDArray[] inputs = IntStream.range(0, 3)
                    .mapToObj(seed -> noise(scope, DType.FLOAT16, seed, BATCH, HEADS, LENGTH, DEPTH))
                    .toArray(NDArray[]::new);
            NDArray places = scope.arange(LENGTH);
            NDArray ofKeys = places.less(scope.array(new int[] {11, 0}).reshape(BATCH, 1, 1, 1));
            for (NDArray seen : List.of(ofKeys, places.less(places.expandDims(1)))) {
                NDArray mask = seen.where(noise(scope, DType.FLOAT16, 4, LENGTH), Double.NEGATIVE_INFINITY)
                        .eval();
                for (double replacement : new double[] {Double.NaN, 0, 0.25}) {
                    Function<List<NDArray>, List<NDArray>> steps = x -> {
                        NDArray weights = x.get(0)
                                .multiply(0.5)
                                .matmul(x.get(1).matrixTranspose().divide(0.75))
                                .add(mask)
                                .softmax(-1);
                        return List.of((Double.isNaN(replacement)
                                        ? weights
                                        : weights.isnan().where(replacement, weights))
                                .matmul(x.get(2)));
                    };
                    NDArray expected = steps.apply(Stream.of(inputs)
                                    .map(x -> x.astype(DType.FLOAT64))
                                    .toList())
                            .get(0);
                    Compiled compiled = scope.compile(steps::apply);
                    for (int call = 0; call < 2; call++) {
                        assertThat(compiled.apply(inputs).get(0).toDoubleArray())
                                .containsExactly(expected.toDoubleArray(), within(4e-3));
                    }
                }
            }
        }
    }

    private static double[] attention(List<double[]> inputs, Form form) {
        return IntStream.range(0, BATCH * LENGTH * WIDTH)
                .mapToDouble(i -> {
                    int query = i - i % DEPTH;
                    int firstKey = i / (LENGTH * WIDTH) * LENGTH * WIDTH + query % WIDTH;
                    IntToDoubleFunction term = key -> Math.exp(form.scale
                            * sum(DEPTH, k -> inputs.get(0)[query + k] * inputs.get(1)[firstKey + key * WIDTH + k]));
                    return form.factor
                            * sum(
                                    LENGTH,
                                    key -> term.applyAsDouble(key) * inputs.get(2)[firstKey + key * WIDTH + i % DEPTH])
                            / sum(LENGTH, term);
                })
                .toArray();
    }

    private static double sum(int count, IntToDoubleFunction term) {
        return IntStream.range(0, count).mapToDouble(term).sum();
    }

    private static NDArray noise(Scope scope, DType type, long seed, long... shape) {
        return scope.array(new Random(seed)
                        .doubles(LongStream.of(shape).reduce(1, Math::multiplyExact), -1, 1)
                        .toArray())
                .astype(type)
                .reshape(shape)
                .eval();
    }

    private record Form(double scale, double factor, UnaryOperator<NDArray> weights) {}
}
