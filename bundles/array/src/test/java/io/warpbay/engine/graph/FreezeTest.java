package io.warpbay.engine.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Recording;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.testkit.OnEveryDevice;
import io.warpbay.testkit.TestScopes;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

class FreezeTest {
    @OnEveryDevice
    void aFrozenArrayAndItsViewsAreReadButNeverWritten(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            NDArray x = scope.array(new int[] {1, 2, 3, 4}).multiply(2);
            NDArray earlier = x.add(1);
            NDArray view = x.slice(Index.to(2));
            assertThat(view.freeze().freeze()).isSameAs(view);
            for (ThrowingCallable write : List.<ThrowingCallable>of(
                    () -> x.assign(earlier),
                    () -> view.copyFrom(new int[2]),
                    () -> x.reshape(2, 2).assign(scope.zeros(DType.INT32, 2, 2)),
                    () -> scope.record(() -> x.assign(x.add(1))).replay())) {
                assertThatThrownBy(write)
                        .isInstanceOf(IllegalStateException.class)
                        .hasMessageContaining("frozen");
            }
            NDArray copy = x.copy();
            copy.slice(Index.to(1)).copyFrom(new int[] {9});
            assertThat(copy.toIntArray()).containsExactly(9, 4, 6, 8);
            assertThat(x.toIntArray()).containsExactly(2, 4, 6, 8);
            assertThat(earlier.toIntArray()).containsExactly(3, 5, 7, 9);
            assertThat(scope.zeros(DType.INT32, 0).freeze().toIntArray()).isEmpty();
        }
    }

    @OnEveryDevice
    void whatOthersCanWriteOrIsInvalidIsNotFrozen(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            NDArray x = scope.array(new int[] {1, 2});
            Recording step = scope.record(() -> x.assign(x.add(1)));
            step.replay();
            assertThatThrownBy(x::freeze).hasMessageContaining("knows its address");
            assertThatThrownBy(scope.hostBuffer(4).asArray(DType.INT32, 1)::freeze)
                    .hasMessageContaining("knows its address");
            assertThatThrownBy(() ->
                            x.take(scope.array(new int[] {5}).add(1), 0).freeze())
                    .isInstanceOf(IndexOutOfBoundsException.class);
            step.close();
            int[] values = x.toIntArray();
            assertThat(x.freeze().toIntArray()).containsExactly(values);
        }
    }
}
