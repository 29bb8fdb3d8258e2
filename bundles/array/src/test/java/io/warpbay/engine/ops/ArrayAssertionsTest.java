package io.warpbay.engine.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.testing.ArrayAssertions;
import io.warpbay.testkit.OnEveryDevice;
import io.warpbay.testkit.TestScopes;
import org.junit.jupiter.api.Tag;

class ArrayAssertionsTest {
    @OnEveryDevice
    @Tag("slow-emulation")
    void aFailureShowsWhereTheArraysDiffer(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind);
                Scope cpu = TestScopes.open(DeviceKind.CPU)) {
            NDArray actual = scope.array(new float[][] {{1, 2.5f, Float.NaN}, {4, 5, 9}});
            NDArray expected = cpu.array(new double[][] {{1, 2, Double.NaN}, {4.001, 5, 6}});

            assertThatThrownBy(() -> ArrayAssertions.assertAllClose(actual, expected, 1e-3, 0))
                    .isInstanceOf(AssertionError.class)
                    .hasMessage("""
                    2 of 6 elements differ by more than rtol 0.001 and atol 0.0.
                      at [0, 1]: 2.5, but should be 2.0
                      at [1, 2]: 9.0, but should be 6.0
                    The greatest difference is at [1, 2]: 9.0, but should be 6.0""");
            assertThatThrownBy(() -> ArrayAssertions.assertArrayEqual(actual, expected))
                    .hasMessageStartingWith("3 of 6 elements differ.");
            assertThatThrownBy(() -> ArrayAssertions.assertArrayEqual(actual, expected.transpose()))
                    .hasMessage("The shape is [2, 3], but should be [3, 2]");
            assertThatCode(() -> ArrayAssertions.assertAllClose(actual, expected, 0, 3))
                    .doesNotThrowAnyException();
            assertThat(actual.allclose(actual)).isFalse();
            assertThat(actual.allclose(actual, 0, 0, true)).isTrue();
        }
    }
}
