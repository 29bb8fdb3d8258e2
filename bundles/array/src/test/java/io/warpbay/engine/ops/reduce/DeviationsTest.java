package io.warpbay.engine.ops.reduce;

import static io.warpbay.testing.ArrayAssertions.assertAllClose;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.testkit.OnEveryDevice;
import io.warpbay.testkit.TestScopes;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/** Arrays that are large enough to be read only once. */
@Tag("not-emulated")
class DeviationsTest {
    private static final int ROWS = 1 << 21;

    private static final List<IntToDoubleFunction> COLUMNS = List.of(
            row -> noise(row),
            row -> 1e4 + noise(row),
            row -> row,
            // The first part is as unlike the rest as it can be.
            row -> (row < ROWS / 16 ? 1000 : 0) + noise(row),
            row -> 3e38 * noise(row),
            row -> 1e-30 * noise(row),
            row -> 0.75,
            row -> row == ROWS - 1 ? Double.POSITIVE_INFINITY : 1);

    @OnEveryDevice
    void longColumnsKeepTheirDigitsAndTheirRange(DeviceKind kind) {
        float[] values = new float[ROWS * COLUMNS.size()];
        double[] expected = new double[COLUMNS.size()];
        for (int column = 0; column < expected.length; column++) {
            double[] own = IntStream.range(0, ROWS)
                    .mapToDouble(COLUMNS.get(column))
                    .map(x -> (float) x)
                    .toArray();
            double mean = DoubleStream.of(own).average().orElseThrow();
            expected[column] = Math.sqrt(
                    DoubleStream.of(own).map(x -> (x - mean) * (x - mean)).sum() / (ROWS - 1000));
            for (int row = 0; row < ROWS; row++) {
                values[row * expected.length + column] = (float) own[row];
            }
        }
        try (Scope scope = TestScopes.open(kind)) {
            NDArray table = scope.array(values).reshape(ROWS, -1);
            NDArray deviations = scope.array(expected);
            assertAllClose(table.std(new int[] {0}, 1000).astype(DType.FLOAT64), deviations, 5e-6, 0);
            assertAllClose(
                    table.matrixTranspose().var(new int[] {-1}, 1000),
                    deviations.square().astype(DType.FLOAT32),
                    1e-5,
                    0);
        }
    }

    private static double noise(int row) {
        return Math.sin(row * 12.9898);
    }
}
