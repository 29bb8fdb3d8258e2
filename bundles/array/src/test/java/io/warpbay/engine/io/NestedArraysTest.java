package io.warpbay.engine.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.testkit.OnEveryDevice;
import io.warpbay.testkit.TestScopes;
import org.junit.jupiter.api.Test;

class NestedArraysTest {
    @OnEveryDevice
    void nestedArraysGoInAndOut(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            NDArray cube = scope.array(new float[][][] {{{1, 2, 3}, {4, 5, 6}}});

            assertThat(cube.dtype()).isEqualTo(DType.FLOAT32);
            assertThat(cube.transpose().toArray(int[][][].class)).isEqualTo(new int[][][] {
                {{1}, {4}}, {{2}, {5}}, {{3}, {6}}
            });
            assertThat(scope.array(new boolean[][] {{true}, {false}}).sum(1).toArray(long[].class))
                    .containsExactly(1, 0);
            assertThat(scope.array(new double[2][0]).toArray(double[][].class)).hasDimensions(2, 0);
            assertThat(scope.array(new double[0][]).shape()).containsExactly(0, 0);
        }
    }

    @Test
    void whatIsNoBlockOfNumbersIsRefused() {
        try (Scope scope = TestScopes.open(DeviceKind.CPU)) {
            assertThatThrownBy(() -> scope.array(new int[][] {{1, 2}, {3}}))
                    .hasMessageContaining("row 1 has 1 elements and the first 2");
            assertThatThrownBy(() -> scope.array(new int[2][])).hasMessageContaining("row 0 is null");
            assertThatThrownBy(() -> scope.array(new Double[] {1.0})).hasMessageContainingAll("primitive", "Double[]");
            assertThatThrownBy(() -> scope.arange(3).toArray(long[][].class))
                    .hasMessageContaining("has 2 axes, but the shape is [3]");
        }
    }
}
