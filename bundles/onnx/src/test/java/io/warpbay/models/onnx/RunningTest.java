package io.warpbay.models.onnx;

import static io.warpbay.models.onnx.Proto.BOOL;
import static io.warpbay.models.onnx.Proto.FLOAT;
import static io.warpbay.models.onnx.Proto.INT64;
import static io.warpbay.models.onnx.Proto.graph;
import static io.warpbay.models.onnx.Proto.model;
import static io.warpbay.models.onnx.Proto.node;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.dnn.Dnn;
import io.warpbay.onnx.Model;
import io.warpbay.onnx.Precision;
import io.warpbay.testkit.OnEveryDevice;
import io.warpbay.testkit.TestScopes;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated("It watches the device's memory")
class RunningTest {
    private static final long[] SCALAR = {};

    /** Flattens its input by its shape, as exporters write it, and applies a dense layer. */
    private static Proto dense() {
        return graph(
                        "s = Shape x",
                        "n = Gather s zero",
                        "shape = Concat n rest",
                        "rows = Reshape x shape",
                        "p = MatMul rows w",
                        "b2 = Add b b",
                        "q = Add p b2",
                        "y = Relu q")
                .input("x", FLOAT, "batch", 1, 2)
                .output("y", FLOAT)
                .integers("zero", new long[] {1}, 0)
                .integers("rest", new long[] {1}, -1)
                .weights("w", new long[] {2, 2}, 1, 2, 3, -4)
                .weights("b", new long[] {2}, 0.25f, 1);
    }

    @OnEveryDevice
    void eachShapeGivesItsOwnValuesAlsoWhenReplayed(DeviceKind kind) throws IOException {
        try (Scope scope = TestScopes.open(kind)) {
            Model model = load(scope, dense());
            for (int round = 0; round < 6; round++) {
                checkDense(model, scope, 1 + round % 2, round);
            }
        }
    }

    @Test
    void threadsShareAModelWhileSignaturesComeAndGo() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(4);
        try (Scope scope = TestScopes.open(DeviceKind.CPU)) {
            long before = scope.device().memory().usedBytes();
            Model model = load(scope, dense());
            for (Future<?> each : IntStream.range(0, 400)
                    .mapToObj(seed -> threads.submit(
                            () -> checkDense(model, scope, 1 + new SplittableRandom(seed).nextInt(45), seed)))
                    .toList()) {
                each.get();
            }
            model.close();
            assertThat(scope.device().memory().usedBytes()).isEqualTo(before);
        } finally {
            threads.shutdown();
        }
    }

    @OnEveryDevice
    void aBranchFollowsTheValuesOfEachRun(DeviceKind kind) throws IOException {
        Proto branch = node("y = If positive")
                .attribute("then_branch", graph("a = Mul x x").output("a", FLOAT))
                .attribute("else_branch", graph("b = Neg x").output("b", FLOAT));
        try (Scope scope = TestScopes.open(kind)) {
            Model model = load(
                    scope,
                    graph("positive = Greater x zero")
                            .with(1, branch)
                            .input("x", FLOAT, 1)
                            .output("y", FLOAT)
                            .weights("zero", SCALAR, 0));
            assertThat(Stream.of(3f, 4f, -5f, 6f).map(x -> run(model, scope.array(new float[] {x}))[0]))
                    .containsExactly(9f, 16f, 5f, 36f);
        }
    }

    @OnEveryDevice
    void aLoopRunsUntilItsConditionFails(DeviceKind kind) throws IOException {
        Proto body = graph("next = Add v v", "more = Less next limit", "seen = Identity v")
                .input("i", INT64)
                .input("go", BOOL)
                .input("v", FLOAT)
                .output("more", BOOL)
                .output("next", FLOAT)
                .output("seen", FLOAT);
        try (Scope scope = TestScopes.open(kind)) {
            Model model = load(
                    scope,
                    graph("start = Less x limit")
                            .with(1, node("last y = Loop most start x").attribute("body", body))
                            .input("x", FLOAT, 1)
                            .output("y", FLOAT)
                            .integers("most", SCALAR, 4)
                            .weights("limit", SCALAR, 20));
            assertThat(run(model, scope.array(new float[] {3}))).containsExactly(3, 6, 12);
            assertThat(run(model, scope.array(new float[] {1}))).containsExactly(1, 2, 4, 8);
            assertThat(run(model, scope.array(new float[] {30}))).isEmpty();
        }
    }

    @OnEveryDevice
    void eachCallOfAFunctionHasItsOwnAttributes(DeviceKind kind) throws IOException {
        Proto sum =
                node("out = ReduceMax in").with(5, new Proto().with(1, "axes").with(21, "along"));
        Proto function = new Proto()
                .with(1, "Peak")
                .with(10, "own")
                .with(4, "in")
                .with(5, "out")
                .with(7, sum)
                .with(9, new Proto().with(2, 13));
        Proto calls = new Proto()
                .with(
                        1,
                        node("a = Peak x").with(7, "own").attribute("along", new int[] {0}),
                        node("b = Peak x").with(7, "own").attribute("along", new int[] {1}),
                        node("y = Sub a b"));
        try (Scope scope = TestScopes.open(kind)) {
            Model model = TestModels.load(
                    scope,
                    model(13, calls.input("x", FLOAT, 2, 2).output("y", FLOAT))
                            .with(25, function)
                            .bytes(),
                    Precision.EXACT);
            assertThat(run(model, scope.array(new float[] {1, 2, 4, 8}).reshape(2, 2)))
                    .containsExactly(2, 6, -4, 0);
        }
    }

    @OnEveryDevice
    void halfPrecisionRoundsAndKeepsAMaskFinite(DeviceKind kind) throws IOException {
        byte[] masking = model(
                        13,
                        graph("mask = Mul x least", "y = Add mask third")
                                .input("x", FLOAT, 2)
                                .output("y", FLOAT)
                                .weights("least", SCALAR, -Float.MAX_VALUE)
                                .weights("third", new long[] {2}, 1f / 3, 0))
                .bytes();
        try (Scope scope = TestScopes.open(kind)) {
            NDArray x = scope.array(new float[] {0, 1});
            assertThat(run(TestModels.load(scope, masking, Precision.EXACT), x))
                    .containsExactly(1f / 3, -Float.MAX_VALUE);
            assertThat(run(TestModels.load(scope, masking, Precision.HALF), x)).containsExactly(1365f / 4096, -65_504);
        }
    }

    @OnEveryDevice
    void aWrittenOutNormDoesNotOverflowInHalfPrecision(DeviceKind kind) throws IOException {
        Proto norm = graph("squares = Pow x two", "mean = ReduceMean squares", "root = Sqrt mean", "y = Div x root")
                .input("x", FLOAT, 4)
                .output("y", FLOAT)
                .weights("two", SCALAR, 2);
        try (Scope scope = TestScopes.open(kind)) {
            assertThat(run(
                            TestModels.load(scope, model(11, norm).bytes(), Precision.HALF),
                            scope.array(new float[] {0, -1000, 0, 0})))
                    .containsExactly(0, -2, 0, 0);
        }
    }

    @Test
    void convolutionsEqualTheirSumsWithAndWithoutALibrary() throws IOException {
        Random random = new Random(7);
        for (int round = 0; round < 24; round++) {
            int stride = 1 + random.nextInt(2);
            int[] pads = random.ints(4, 0, 3).toArray();
            float[] image = new float[36];
            float[] filter = new float[9];
            IntStream.range(0, 36).forEach(i -> (i < 9 ? filter : image)[i] = random.nextInt(9) - 4);
            int height = (3 + pads[0] + pads[2]) / stride + 1;
            int width = (3 + pads[1] + pads[3]) / stride + 1;
            float[] expected = new float[height * width];
            for (int i = 0; i < 9 * expected.length; i++) {
                int row = i / 9 / width * stride + i % 9 / 3 - pads[0];
                int column = i / 9 % width * stride + i % 3 - pads[1];
                expected[i / 9] +=
                        row < 0 || row > 5 || column < 0 || column > 5 ? 0 : image[6 * row + column] * filter[i % 9];
            }
            Proto graph = new Proto()
                    .with(1, node("y = Conv x w").attribute("pads", pads).attribute("strides", new int[] {stride, stride
                    }))
                    .input("x", FLOAT)
                    .output("y", FLOAT)
                    .weights("w", new long[] {1, 1, 3, 3}, filter);
            try (Scope scope = TestScopes.service(ArrayService.class).openScope()) {
                Model model = TestModels.load(
                        scope,
                        model(13, graph).bytes(),
                        Precision.EXACT,
                        round % 2 == 0 ? Optional.empty() : Optional.of(TestScopes.service(Dnn.class)));
                assertThat(run(model, scope.array(image).reshape(1, 1, 6, 6))).containsExactly(expected, within(1e-4f));
            }
        }
    }

    @Test
    void aWrongInputIsNamedWithWhatTheModelTakes() throws IOException {
        try (Scope scope = TestScopes.open(DeviceKind.CPU)) {
            Model model = load(scope, dense());
            assertThatThrownBy(() -> model.run(Map.of("X", scope.zeros(DType.FLOAT32, 1, 1, 2))))
                    .hasMessage("The model takes [x], but was given [X]");
            assertThatThrownBy(() -> run(model, scope.zeros(DType.FLOAT64, 1, 1, 2)))
                    .hasMessageContainingAll("x: float32 [batch, 1, 2]", "float64", "astype");
            assertThatThrownBy(() -> run(model, scope.zeros(DType.FLOAT32, 1, 2, 1)))
                    .hasMessageContaining("[1, 2, 1]");
            checkDense(model, scope, 2, 0);
        }
    }

    @Test
    void anOutputIsNeitherAnInputNorAWeight() throws IOException {
        try (Scope scope = TestScopes.open(DeviceKind.CPU)) {
            Model model = load(
                    scope,
                    graph("y = Identity x")
                            .input("x", FLOAT)
                            .output("y", FLOAT)
                            .output("w", FLOAT)
                            .weights("w", new long[] {1}, 5));
            NDArray x = scope.array(new float[] {1});
            for (int round = 0; round < 3; round++) {
                List<NDArray> outputs = List.copyOf(model.run(Map.of("x", x)).values());
                assertThat(outputs).map(NDArray::toDouble).containsExactly(1.0, 5.0);
                outputs.forEach(output -> output.assign(scope.array(new float[] {9})));
            }
        }
    }

    private static void checkDense(Model model, Scope outer, int batch, int seed) {
        try (Scope scope = outer.openScope()) {
            int[] x = new Random(seed).ints(2L * batch, -9, 9).toArray();
            float[] expected = new float[x.length];
            for (int i = 0; i < x.length; i += 2) {
                expected[i] = Math.max(0, x[i] + 3 * x[i + 1] + 0.5f);
                expected[i + 1] = Math.max(0, 2 * x[i] - 4 * x[i + 1] + 2);
            }
            assertThat(run(model, scope.array(x).astype(DType.FLOAT32).reshape(batch, 1, 2)))
                    .containsExactly(expected);
        }
    }

    private static Model load(Scope scope, Proto graph) throws IOException {
        return TestModels.load(scope, model(17, graph).bytes(), Precision.EXACT);
    }

    private static float[] run(Model model, NDArray x) {
        return model.run(Map.of("x", x)).get("y").toFloatArray();
    }
}
