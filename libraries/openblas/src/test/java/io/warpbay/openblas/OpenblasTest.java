package io.warpbay.openblas;

import static io.warpbay.testing.ArrayAssertions.assertAllClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.LinearAlgebraException;
import io.warpbay.array.NDArray;
import io.warpbay.array.NotPositiveDefiniteException;
import io.warpbay.array.Scope;
import io.warpbay.array.SingularMatrixException;
import io.warpbay.cpu.device.CpuDevice;
import io.warpbay.internal.array.BackendArray;
import io.warpbay.internal.device.Lease;
import io.warpbay.internal.math.HostAlgebra;
import io.warpbay.internal.memory.HeapMemory;
import io.warpbay.testkit.NumPy;
import io.warpbay.testkit.PlainHost;
import io.warpbay.testkit.Terms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.FutureTask;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenblasTest {
    private static final List<String> GROUPS =
            List.of("products", "square_matrices", "rectangular_matrices", "norms_and_products", "einsums");

    @TempDir
    static Path cache;

    /** With no least size, the suite's small matrices all go through the library. */
    @TestFactory
    Stream<DynamicNode> resultsAreNumPys() {
        ArrayService arrays = arraysWith(new Openblas(() -> cache, 0));
        return GROUPS.stream()
                .flatMap(group -> NumPy.CASES.get("groups").get(group).valueStream())
                .map(each -> dynamicTest(each.get("name").asText(), () -> {
                    try (Scope scope = arrays.openScope()) {
                        new Terms(scope).check(each);
                    }
                }));
    }

    @Test
    void largeMatricesAreMultipliedAndSolvedFromAThreadWithLittleStack() throws Exception {
        Openblas openblas = new Openblas(() -> cache, 32);
        try (Scope scope = arraysWith(openblas).openScope()) {
            NDArray a = scope.normal(() -> 1, DType.FLOAT64, 600, 600).eval();
            NDArray x = scope.arange(600).astype(DType.FLOAT64);
            NDArray b = a.multiply(x).sum(1);
            FutureTask<NDArray> solving = new FutureTask<>(() -> {
                assertAllClose(a.matmul(scope.eye(DType.FLOAT64, 600, 600)), a, 0, 0);
                return a.solve(b);
            });
            new Thread(null, solving, "small", 256 << 10).start();

            assertAllClose(solving.get(), x, 0, 1e-6);
            assertThat(openblas.forStack(a, 600)).isPresent();
            assertThatThrownBy(() -> a.multiply(scope.arange(600).greater(0)).solve(b))
                    .isInstanceOf(SingularMatrixException.class);
            assertThatThrownBy(a::cholesky).isInstanceOf(NotPositiveDefiniteException.class);
        }
    }

    /** Whole numbers, so that any order of the sums gives the same. */
    @ParameterizedTest
    @CsvSource({"1, 1025, 33, 3", "1, 3, 1030, 385", "1, 67, 65, 800", "3, 70, 5, 9", "9, 2, 3, 769", "1, 12, 500, 390"
    })
    void tilesAndTheirEdgesCoverAProductOfAnyViews(int count, int rows, int columns, int depth) {
        SplittableRandom random = new SplittableRandom(rows);
        double[] a = random.ints(count * rows * depth, -9, 10).asDoubleStream().toArray();
        double[] b = random.ints(depth * columns, -9, 10).asDoubleStream().toArray();
        double[] expected = new double[count * rows * columns];
        Arrays.setAll(
                expected,
                at -> IntStream.range(0, depth)
                                .mapToDouble(k -> a[at / columns * depth + k] * b[k * columns + at % columns])
                                .sum()
                        + 0.0);
        List<UnaryOperator<NDArray>> forms = List.of(
                x -> x,
                x -> x.matrixTranspose().copy().eval().matrixTranspose(),
                x -> x.flip(-1, -2).copy().eval().flip(-1, -2),
                x -> x.copy().freeze(),
                x -> x.matrixTranspose().copy().freeze().matrixTranspose(),
                x -> x.flip(-2).copy().freeze().flip(-2),
                OpenblasTest::amidFrozenValues);
        try (Scope scope = arraysWith(new Openblas(() -> cache, 0)).openScope()) {
            for (DType type : List.of(DType.FLOAT32, DType.FLOAT64)) {
                NDArray left = scope.array(a).reshape(count, rows, depth).astype(type);
                NDArray right = scope.array(b).reshape(1, depth, columns).astype(type);
                for (UnaryOperator<NDArray> ofLeft : forms) {
                    for (UnaryOperator<NDArray> ofRight : forms) {
                        assertThat(ofLeft.apply(left)
                                        .matmul(ofRight.apply(right))
                                        .add(0.0)
                                        .astype(DType.FLOAT64)
                                        .toDoubleArray())
                                .isEqualTo(expected);
                    }
                }
            }
        }
    }

    @Test
    void frozenWeightsLeaveTheHeapAndKeepTheirValuesForEveryReader() {
        try (Scope scope = arraysWith(new Openblas(() -> cache, 0)).openScope()) {
            float[] values = new float[200 * 200];
            IntStream.range(0, values.length).forEach(i -> values[i] = i % 97);
            NDArray weights = scope.array(values).reshape(200, 200).freeze();
            NDArray identity = scope.eye(DType.FLOAT32, 200, 200).eval();
            NDArray earlier = weights.add(0);

            IntStream.range(0, 16)
                    .parallel()
                    .forEach(i -> assertThat((i % 2 == 0 ? identity.matmul(weights) : weights.add(0)).toFloatArray())
                            .isEqualTo(values));

            assertThat(earlier.toFloatArray()).isEqualTo(values);
            try (Lease lease = BackendArray.of(weights).lease(List.of(weights), List.of())) {
                assertThat(((HeapMemory) lease.read().get(0).memory())
                                .elements(DType.FLOAT32)
                                .isDirect())
                        .isTrue();
            }
        }
    }

    @Test
    void valuesThatAreNotFiniteGiveWhatJavaGives() {
        Openblas openblas = new Openblas(() -> cache, 0);
        List<UnaryOperator<NDArray>> functions = List.of(
                a -> a.solve(a),
                NDArray::svdvals,
                NDArray::eigvalsh,
                NDArray::cholesky,
                a -> a.qr().r(),
                a -> a.matmul(a));
        for (double odd : new double[] {Double.NaN, Double.POSITIVE_INFINITY}) {
            for (UnaryOperator<NDArray> function : functions) {
                List<String> outcomes = Stream.of(openblas, null)
                        .map(algebra -> {
                            try (Scope scope = arraysWith(algebra).openScope()) {
                                return "finite: "
                                        + function.apply(
                                                        scope.array(new double[][] {{4, 1, 0}, {odd, 5, 1}, {0, 1, 6}}))
                                                .isfinite()
                                                .all()
                                                .toBoolean();
                            } catch (LinearAlgebraException e) {
                                return "refused";
                            }
                        })
                        .toList();

                assertThat(outcomes.get(0))
                        .as("function %s of %s", functions.indexOf(function), odd)
                        .isEqualTo(outcomes.get(1));
            }
        }
    }

    @Test
    void whereItCannotBeUnpackedJavaComputes(@TempDir Path folder) throws IOException {
        Path file = Files.createFile(folder.resolve("file"));
        Openblas openblas = new Openblas(() -> file, 0);
        try (Scope scope = arraysWith(openblas).openScope()) {
            NDArray a = scope.array(new double[][] {{1, 2}, {3, 4}});

            assertThat(a.matmul(a).toDoubleArray()).containsExactly(7, 10, 15, 22);
            assertThat(openblas.forStack(a, 2)).isEmpty();
        }
    }

    private static ArrayService arraysWith(HostAlgebra algebra) {
        CpuDevice cpu = new CpuDevice();
        cpu.use(algebra);
        return new PlainHost(cpu).service(ArrayService.class);
    }

    private static NDArray amidFrozenValues(NDArray stack) {
        long[] shape = stack.shape();
        NDArray whole = stack.scope().ones(stack.dtype(), shape[0], shape[1] + 2, shape[2] + 3);
        Index[] inner = {Index.all(), Index.from(2), Index.from(3)};
        whole.slice(inner).assign(stack);
        return whole.freeze().slice(inner);
    }
}
