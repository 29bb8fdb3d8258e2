package io.warpbay.cuda.emit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.cpu.random.Samplers;
import io.warpbay.device.DeviceKind;
import io.warpbay.internal.math.Philox;
import io.warpbay.kernel.CudaKernels;
import io.warpbay.kernel.Kernel;
import io.warpbay.testkit.TestScopes;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Each template beside plain Java, in shapes that reach its several blocks, parts and edges. */
class BuiltInKernelsTest {
    @AutoClose
    private final Scope scope = TestScopes.open(DeviceKind.CUDA);

    private final Random random = new Random(1);

    @ParameterizedTest
    @CsvSource({"0, 1, 4099", "1, 1, 4099", "2, 3, 1400"})
    void mapsReadAlignedShiftedAndStridedViews(int start, int step, int count) {
        double[] x = wholeNumbers(5000);
        NDArray view = floats(x).slice(Index.range(start, start + step * count).by(step));

        assertThat(view.multiply(3).subtract(view.abs()).toDoubleArray())
                .isEqualTo(table(count, i -> 3 * x[start + step * i] - Math.abs(x[start + step * i])));
    }

    @Test
    void longLinesThatFitNoVectorsAreWalkedByWarps() {
        int length = 1031;
        double[] x = wholeNumbers(3 * length);
        NDArray rows = floats(x).reshape(3, length);

        assertThat(rows.subtract(rows.slice(Index.all(), Index.to(1))).toDoubleArray())
                .isEqualTo(table(x.length, i -> x[i] - x[i / length * length]));
    }

    @ParameterizedTest
    @EnumSource(names = {"FLOAT16", "BFLOAT16"})
    void halfPrecisionRoundsTiesToEven(DType type) {
        double eps = type == DType.FLOAT16 ? 0x1p-10 : 0x1p-7;
        NDArray rounded =
                floats(1 + eps / 2, 1 + 3 * eps / 2, -1 - eps).astype(type).eval();

        assertThat(rounded.toDoubleArray()).containsExactly(1, 1 + 2 * eps, -1 - eps);
    }

    @ParameterizedTest
    @CsvSource({"300, 270", "40, 1700"})
    void transposesPassThroughTiles(int rows, int columns) {
        double[] x = wholeNumbers(rows * columns);

        assertThat(floats(x).reshape(rows, columns).transpose().copy().toDoubleArray())
                .isEqualTo(table(x.length, i -> x[i % rows * columns + i / rows]));
    }

    @ParameterizedTest
    @CsvSource({"1, 70001", "5, 1000", "9000, 4", "1500, 3", "700, 33"})
    void reductionsTakeEachValueOnceAlongEitherAxis(int rows, int columns) {
        double[] x = wholeNumbers(rows * columns);
        NDArray matrix = floats(x).reshape(rows, columns);

        assertThat(matrix.sum(1).toDoubleArray())
                .isEqualTo(table(
                        rows,
                        row -> Arrays.stream(x, row * columns, (row + 1) * columns)
                                .sum()));
        assertThat(matrix.sum(0).toDoubleArray())
                .isEqualTo(table(
                        columns,
                        column -> DoubleStream.of(table(rows, row -> x[row * columns + column]))
                                .sum()));
    }

    @ParameterizedTest
    @CsvSource({"0, 9000, 4", "1, 2, 70001"})
    void siblingsShareAPassAndItsParts(int axis, int rows, int columns) {
        double[] x = wholeNumbers(rows * columns);
        NDArray matrix = floats(x).reshape(rows, columns);
        NDArray spread = matrix.max(axis).subtract(matrix.min(axis));
        NDArray positive = matrix.greater(0).sum(axis);
        IntFunction<DoubleStream> line = at -> DoubleStream.of(
                axis == 0 ? table(rows, i -> x[i * columns + at]) : table(columns, i -> x[at * columns + i]));

        scope.eval(spread, positive);

        int count = axis == 0 ? columns : rows;
        assertThat(spread.toDoubleArray())
                .isEqualTo(table(
                        count,
                        at -> line.apply(at).max().orElseThrow()
                                - line.apply(at).min().orElseThrow()));
        assertThat(positive.toDoubleArray())
                .isEqualTo(table(
                        count, at -> line.apply(at).filter(value -> value > 0).count()));
    }

    @Test
    void randomNumbersHaveTheBitsOfPlainJava() {
        NDArray normals = scope.normal(() -> 5, DType.FLOAT32, 500);
        NDArray counts = scope.binomial(() -> 5, 300, 0.7, 500);
        NDArray waits = scope.gamma(() -> 5, 0.4, DType.FLOAT64, 500);
        NDArray arrivals = scope.poisson(() -> 5, 12, 500);
        IntToLongFunction bits = i -> Philox.bits(Philox.firstCounter(5) + i, 5);

        scope.eval(normals, counts, waits, arrivals);

        assertThat(normals.toDoubleArray()).isEqualTo(table(500, i -> Samplers.normal(bits.applyAsLong(i), 1f)));
        assertThat(counts.toDoubleArray()).isEqualTo(table(500, i -> Samplers.binomial(bits.applyAsLong(i), 300, 0.7)));
        assertThat(waits.toDoubleArray()).isEqualTo(table(500, i -> Samplers.gamma(bits.applyAsLong(i), 0.4)));
        assertThat(arrivals.toDoubleArray()).isEqualTo(table(500, i -> Samplers.poisson(bits.applyAsLong(i), 12)));
    }

    @Test
    void oneKernelStoresResultsOfSeveralTypes() {
        double[] x = wholeNumbers(1003);
        NDArray twice = floats(x).multiply(2);
        NDArray signs = twice.less(0);

        scope.eval(twice, signs);

        assertThat(twice.toDoubleArray()).isEqualTo(table(x.length, i -> 2 * x[i]));
        assertThat(signs.toDoubleArray()).isEqualTo(table(x.length, i -> x[i] < 0 ? 1 : 0));
    }

    @Test
    void gathersRollsAndJoinsOfDeferredValuesFeedAReduction() {
        double[] x = wholeNumbers(50 * 16);
        int[] chosen = random.ints(20, 0, 100).toArray();
        NDArray matrix = floats(x).reshape(50, 16);
        NDArray joined = scope.concat(0, matrix.multiply(3).roll(5, 1), matrix);

        assertThat(joined.take(scope.array(chosen), 0).sum(0).toDoubleArray())
                .isEqualTo(table(
                        16,
                        column -> IntStream.of(chosen)
                                .mapToDouble(row ->
                                        row < 50 ? 3 * x[row * 16 + (column + 11) % 16] : x[(row - 50) * 16 + column])
                                .sum()));
    }

    @Test
    void theFirstOfEqualExtremesWins() {
        double[] x = wholeNumbers(40_000);
        x[17_001] = 500;
        x[39_000] = 500;

        assertThat(floats(x).argmax().toLong()).isEqualTo(17_001);
    }

    @Test
    void meansAndNormsSurviveTheEndsOfTheRange() {
        assertThat(floats(table(64, i -> 0x1p127)).mean().toDouble()).isEqualTo(0x1p127);
        for (double unit : new double[] {0x1p100, 1, 0x1p-100}) {
            assertThat(floats(3 * unit, 4 * unit).vectorNorm().toDouble()).isEqualTo(5 * unit);
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 300001", "7, 5003"})
    void runningSumsCrossWarpsTilesAndGroups(int rows, int columns) {
        double[] x = wholeNumbers(rows * columns);
        double[] sums = x.clone();
        Arrays.setAll(sums, i -> x[i] + (i % columns == 0 ? 0 : sums[i - 1]));

        assertThat(floats(x).reshape(rows, columns).cumulativeSum(1).toDoubleArray())
                .isEqualTo(sums);
    }

    @ParameterizedTest
    @CsvSource({"30, 12", "3, 1000", "5, 1001", "2, 32000", "2, 50001"})
    void softmaxKeepsShortRowsAndReadsOthersAgain(int rows, int columns) {
        double[] x = table(rows * columns, i -> random.nextInt(8));
        double[] totals = table(
                rows,
                row -> Arrays.stream(x, row * columns, (row + 1) * columns)
                        .map(Math::exp)
                        .sum());

        double[] softmax = floats(x).reshape(rows, columns).softmax(1).toDoubleArray();
        assertThat(IntStream.range(0, x.length)
                        .mapToDouble(i -> Math.abs(softmax[i] * totals[i / columns] / Math.exp(x[i]) - 1))
                        .max()
                        .orElseThrow())
                .isLessThan(1e-6);
    }

    @ParameterizedTest
    @CsvSource({"9, 300", "2, 13000"})
    void sortsAreStable(int rows, int columns) {
        double[] x = wholeNumbers(rows * columns);
        long[] positions = IntStream.range(0, rows)
                .flatMap(row -> IntStream.range(0, columns)
                        .boxed()
                        .sorted((i, j) -> Double.compare(x[row * columns + i], x[row * columns + j]))
                        .mapToInt(Integer::intValue))
                .asLongStream()
                .toArray();
        NDArray matrix = floats(x).reshape(rows, columns);

        assertThat(matrix.argsort().toLongArray()).isEqualTo(positions);
        assertThat(matrix.sort().toDoubleArray())
                .isEqualTo(table(x.length, i -> x[i - i % columns + (int) positions[i]]));
    }

    @ParameterizedTest
    @CsvSource({"7, INT64", "30000, FLOAT32"})
    void scatteredSumsMissNothing(int bins, DType type) {
        int[] indices = random.ints(70_000, 0, bins).toArray();
        long[] sums = new long[bins];
        IntStream.range(0, indices.length).forEach(i -> sums[indices[i]] += i % 5 - 2);
        NDArray values = scope.array(
                LongStream.range(0, indices.length).map(i -> i % 5 - 2).toArray());

        assertThat(scope.zeros(type, bins)
                        .scatterAdd(values.astype(type), scope.array(indices))
                        .toLongArray())
                .isEqualTo(sums);
    }

    @Test
    void gathersAndSearchesReachComputedPositions() {
        NDArray sorted = floats(10, 20, 20, 30);

        assertThat(sorted.gather(scope.array(new int[] {3, -4, 1})).toDoubleArray())
                .containsExactly(30, 10, 20);
        assertThat(sorted.searchsorted(floats(5, 20, 25, 35)).toLongArray()).containsExactly(0, 1, 3, 4);
        assertThatThrownBy(sorted.gather(scope.array(new int[] {4}))::toDoubleArray)
                .isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void productsCoverTheEdgesOfTheirTiles() {
        double[] a = wholeNumbers(70 * 19);
        double[] b = wholeNumbers(19 * 67);

        assertThat(floats(a).reshape(70, 19).matmul(floats(b).reshape(19, 67)).toDoubleArray())
                .isEqualTo(table(
                        70 * 67,
                        i -> DoubleStream.of(table(19, k -> a[i / 67 * 19 + k] * b[k * 67 + i % 67]))
                                        .sum()
                                + 0.0));
    }

    @Test
    void theCompilerTellsAKernelsParameters() {
        Kernel scale = TestScopes.service(CudaKernels.class)
                .compile(
                        "__global__ void scale(float* y, const int* x, double by) { y[threadIdx.x % 2] = by * x[threadIdx.x % 2]; }",
                        "scale");
        NDArray y = floats(0, 0);
        NDArray x = scope.array(new int[] {1, 2});

        scale.launchOver(2, y, x, 1.5);

        assertThat(y.toDoubleArray()).containsExactly(1.5, 3);
        assertThatThrownBy(() -> scale.launchOver(2, x, y, 1.5)).hasMessageContaining("float32");
    }

    /** Their sums are exact in any order. */
    private double[] wholeNumbers(int count) {
        return table(count, i -> random.nextInt(-99, 100));
    }

    private NDArray floats(double... values) {
        return scope.array(values).astype(DType.FLOAT32).eval();
    }

    private static double[] table(int count, IntToDoubleFunction entry) {
        return IntStream.range(0, count).mapToDouble(entry).toArray();
    }
}
