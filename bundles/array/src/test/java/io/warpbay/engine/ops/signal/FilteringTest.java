package io.warpbay.engine.ops.signal;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.testkit.OnEveryDevice;
import io.warpbay.testkit.TestScopes;
import java.util.Random;
import java.util.stream.IntStream;

/** Filters around the sizes at which a GPU's tiles and pieces end. Whole numbers keep each sum exact. */
class FilteringTest {
    @OnEveryDevice
    void signalsGiveTheSumsOfTheDefinition(DeviceKind kind) {
        Random random = new Random(5);
        try (Scope scope = TestScopes.open(kind)) {
            for (int[] sizes : new int[][] {{1, 2049, 9}, {2, 600, 520}, {35, 40, 33}, {5, 300, 8}}) {
                int[][] signals = numbers(random, sizes[0], sizes[1]);
                int[][] filter = numbers(random, 1, sizes[2]);
                assertThat(scope.array(signals)
                                .astype(DType.FLOAT32)
                                .convolve(scope.array(filter[0]).astype(DType.FLOAT32))
                                .astype(DType.INT32)
                                .toArray(int[][].class))
                        .isEqualTo(convolved(signals, filter));
            }
        }
    }

    @OnEveryDevice
    void imagesGiveTheSumsOfTheDefinition(DeviceKind kind) {
        Random random = new Random(6);
        try (Scope scope = TestScopes.open(kind)) {
            for (int[] sizes : new int[][] {{9, 260, 7, 7}, {30, 20, 9, 35}, {12, 90, 17, 2}, {3, 700, 1, 40}}) {
                int[][][] images = {numbers(random, sizes[0], sizes[1]), numbers(random, sizes[0], sizes[1])};
                int[][] filter = numbers(random, sizes[2], sizes[3]);
                assertThat(scope.array(images)
                                .astype(DType.FLOAT64)
                                .convolve2d(scope.array(filter).astype(DType.FLOAT64))
                                .astype(DType.INT32)
                                .toArray(int[][][].class))
                        .isEqualTo(new int[][][] {convolved(images[0], filter), convolved(images[1], filter)});
            }
        }
    }

    @OnEveryDevice
    void aSumThatOverflowsOnlyOnTheWayIsKept(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            NDArray x = scope.array(new float[] {0x1p127f, 0x1p127f, -0x1p127f, 0, 1});
            assertThat(x.correlate(scope.ones(DType.FLOAT32, 3)).toFloatArray())
                    .containsExactly(0x1p127f, 0, -0x1p127f);
        }
    }

    private static int[][] numbers(Random random, int rows, int columns) {
        return IntStream.range(0, rows)
                .mapToObj(row -> random.ints(columns, -9, 10).toArray())
                .toArray(int[][]::new);
    }

    private static int[][] convolved(int[][] image, int[][] filter) {
        int[][] sums = new int[image.length + filter.length - 1][image[0].length + filter[0].length - 1];
        for (int i = 0; i < image.length * image[0].length; i++) {
            int row = i / image[0].length;
            int column = i % image[0].length;
            for (int down = 0; down < filter.length; down++) {
                for (int across = 0; across < filter[0].length; across++) {
                    sums[row + down][column + across] += image[row][column] * filter[down][across];
                }
            }
        }
        return sums;
    }
}
