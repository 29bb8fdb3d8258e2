package io.warpbay.engine.graph;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.testkit.OnEveryDevice;
import io.warpbay.testkit.TestScopes;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Rows whose length is no multiple of a vector's start anywhere in memory, and end within a vector. */
class RaggedRowsTest {
    @OnEveryDevice
    void eachElementCountsOnceAndIsWrittenToItsPlace(DeviceKind kind) {
        int rows = 5;
        try (Scope scope = TestScopes.open(kind)) {
            for (DType type : List.of(DType.FLOAT32, DType.FLOAT64)) {
                for (int length : new int[] {13, 1023}) {
                    double[] values = new Random(length)
                            .ints(rows * length, 0, 100)
                            .asDoubleStream()
                            .toArray();
                    NDArray x = scope.array(values)
                            .astype(type)
                            .reshape(rows, length)
                            .eval();
                    double[] sums = new double[rows];
                    IntStream.range(0, values.length).forEach(i -> sums[i / length] += values[i]);

                    NDArray result = x.subtract(x.sum(1).expandDims(1)).eval();

                    assertThat(result.toDoubleArray())
                            .containsExactly(IntStream.range(0, values.length)
                                    .mapToDouble(i -> values[i] - sums[i / length])
                                    .toArray());
                }
            }
        }
    }
}
