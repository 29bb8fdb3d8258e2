package io.warpbay.engine.ops.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.testkit.OnEveryDevice;
import io.warpbay.testkit.TestScopes;
import java.util.stream.IntStream;

class PadTest {
    @OnEveryDevice
    void putsAValueAroundEachAxis(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            NDArray x = scope.array(new int[] {1, 2, 3, 4}).reshape(2, 2);
            NDArray padded = x.pad(new long[] {1, 0}, new long[] {0, 2}, -1);

            assertThat(padded.shape()).containsExactly(3, 4);
            assertThat(padded.toIntArray()).containsExactly(-1, -1, -1, -1, 1, 2, -1, -1, 3, 4, -1, -1);
            assertThat(x.negative().pad(1).slice(Index.to(2)).add(1).toIntArray())
                    .containsExactly(1, 1, 1, 1, 1, 0, -1, 1);
            assertThat(scope.zeros(DType.INT32, 0).pad(1).toIntArray()).containsExactly(0, 0);
        }
    }

    @OnEveryDevice
    void aStencilOverLongLinesSeesTheBorderAndWhatIsRolled(DeviceKind kind) {
        int rows = 3;
        int length = 1100;
        try (Scope scope = TestScopes.open(kind)) {
            NDArray x = scope.arange(rows * length)
                    .astype(DType.INT32)
                    .reshape(rows, length)
                    .eval();
            NDArray aboveLeft = x.pad(1).slice(Index.to(-2), Index.to(-2));

            assertThat(aboveLeft.multiply(10_000).add(x.roll(-1, 1)).toIntArray())
                    .containsExactly(IntStream.range(0, rows * length)
                            .map(i -> (i < length || i % length == 0 ? 0 : 10_000 * (i - length - 1))
                                    + i / length * length
                                    + (i + 1) % length)
                            .toArray());
        }
    }

    @OnEveryDevice
    void refusesWidthsThatAreMissingOrNegative(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            NDArray x = scope.zeros(DType.INT32, 2, 2);
            assertThatThrownBy(() -> x.pad(-1)).hasMessageContaining("zero or more");
            assertThatThrownBy(() -> x.pad(new long[1], new long[2], 0)).hasMessageContaining("[2, 2]");
        }
    }
}
