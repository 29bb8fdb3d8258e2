package io.warpbay.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.devices.Machine;
import io.warpbay.devices.OnEveryDevice;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

class BadIndicesTest {
    @OnEveryDevice
    void theNextReadWaitOrCloseReportsOnce(DeviceKind kind) {
        List<Consumer<NDArray>> ends = List.of(
                NDArray::toLongArray,
                x -> x.scope().arange(1).toLong(),
                x -> x.scope().synchronize(),
                x -> x.scope().mark().await(Duration.ofMinutes(1)),
                x -> x.scope().time(() -> {}),
                x -> x.scope().close());
        for (Consumer<NDArray> end : ends) {
            try (Scope scope = Machine.open(kind)) {
                NDArray taken = scope.arange(5).take(scope.array(new long[] {1, 5}), 0);
                assertThatThrownBy(() -> end.accept(taken))
                        .isInstanceOf(IndexOutOfBoundsException.class)
                        .hasMessageContaining("axis of length 5");
            }
        }
    }

    @OnEveryDevice
    void aBadIndexReadsZeroAndWritesNothing(DeviceKind kind) {
        try (Scope scope = Machine.open(kind)) {
            NDArray whole = scope.arange(1, 10, 1);
            NDArray x = whole.slice(Index.range(3, 6));
            NDArray at = scope.array(new long[] {-4, 3, Long.MIN_VALUE, Long.MAX_VALUE, 1L << 32, -3});
            NDArray taken = x.gather(at);
            NDArray unsigned = x.gather(scope.array(new long[] {-1}).astype(DType.UINT64));
            x.scatter(50, at).scatterAdd(scope.ones(DType.INT8), at);
            assertThatThrownBy(scope::synchronize).isInstanceOf(IndexOutOfBoundsException.class);
            assertThat(taken.toLongArray()).containsExactly(0, 0, 0, 0, 0, 4);
            assertThat(unsigned.toLong()).isZero();
            assertThat(whole.toLongArray()).containsExactly(1, 2, 3, 51, 5, 6, 7, 8, 9);
        }
    }

    @OnEveryDevice
    void noOtherScopeHearsOfIt(DeviceKind kind) {
        try (Scope server = Machine.open(kind);
                Scope neighbour = server.openScope()) {
            NDArray table = server.arange(12).reshape(3, 4);
            Scope request = server.openScope();
            NDArray found = table.gather(request.arange(2), request.array(new int[] {4}));
            assertThat(table.take(neighbour.arange(1), 1).toLongArray()).containsExactly(0, 4, 8);
            server.synchronize();
            assertThatThrownBy(request::close).hasMessageContaining("axis of length 4");
            assertThatThrownBy(found::toLongArray).isInstanceOf(IllegalStateException.class);
        }
    }

    @OnEveryDevice
    void closingAnOuterScopeClosesTheCulpritToo(DeviceKind kind) {
        Scope outer = Machine.open(kind);
        Scope inner = outer.openScope();
        inner.arange(2).take(inner.arange(3), 0);
        assertThatThrownBy(outer::close).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @OnEveryDevice
    void whatTheShapesAndTypesShowIsRefusedAtTheCall(DeviceKind kind) {
        try (Scope scope = Machine.open(kind)) {
            NDArray x = scope.zeros(DType.INT32, 2, 3);
            NDArray at = scope.arange(2);
            Map<String, Runnable> calls = Map.of(
                    "Indices are integer arrays", () -> x.gather(at.astype(DType.FLOAT32)),
                    "from 1 to 2 index arrays", () -> x.gather(at, at, at),
                    "shape of the array's first axes", () -> x.gather(scope.ones(DType.BOOL, 3)),
                    "as many axes", () -> x.takeAlongAxis(at, 0),
                    "does not broadcast", () -> x.scatter(at, at),
                    "would lose part", () -> x.scatter(0.5, at),
                    "cannot be written", () -> at.broadcastTo(2, 2).scatter(1, at),
                    "empty axis", () -> scope.zeros(DType.INT8, 0).take(at, 0),
                    "count is negative", () -> x.repeat(at.subtract(1), 0),
                    "cannot be joined", () -> scope.concat(0, x, x.transpose()));
            calls.forEach((message, call) -> assertThatThrownBy(call::run).hasMessageContaining(message));
        }
    }
}
