package io.warpbay.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.array.StreamPolicy;
import io.warpbay.device.Device;
import io.warpbay.device.DeviceKind;
import io.warpbay.device.OutOfDeviceMemoryException;
import io.warpbay.examples.Digits;
import io.warpbay.examples.KMeans;
import io.warpbay.testkit.OnEveryDevice;
import io.warpbay.testkit.TestScopes;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ScopesTest {
    @OnEveryDevice
    void aResultBelongsToTheNewestOfItsOperandsScopes(DeviceKind kind) {
        try (Scope server = TestScopes.open(kind)) {
            NDArray weights = server.array(new float[] {1, 2, 3, 4}).reshape(2, 2);
            NDArray dropped;
            NDArray kept;
            try (Scope request = server.openScope()) {
                dropped = weights.matmul(request.array(new float[] {1, 1}));
                kept = dropped.add(1).moveTo(server);
                assertThat(List.of(
                                dropped.scope(),
                                request.borrow(weights).abs().scope(),
                                weights.abs().scope()))
                        .containsExactly(request, request, server);
            }
            assertThat(kept.toFloatArray()).containsExactly(4, 8);
            assertThat(weights.sum().toDouble()).isEqualTo(10);
            assertThatThrownBy(dropped::toFloatArray)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("closed");
        }
    }

    @OnEveryDevice
    void closingAScopeClosesThoseInIt(DeviceKind kind) {
        Scope outer = TestScopes.open(kind);
        Scope inner = outer.openScope(StreamPolicy.OWN);
        NDArray x = inner.arange(3);
        outer.close();
        outer.close();
        for (Runnable use : List.<Runnable>of(
                x::eval,
                x::sum,
                x::transpose,
                () -> x.add(1),
                () -> x.assign(1),
                inner::openScope,
                inner::synchronize,
                () -> outer.arange(1),
                () -> outer.hostBuffer(1))) {
            assertThatThrownBy(use::run)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("closed");
        }
    }

    @OnEveryDevice
    void aNestedScopeOnAnotherDeviceGoesWithItsParent(DeviceKind kind) {
        Device cpu = TestScopes.device(DeviceKind.CPU);
        Scope outer = TestScopes.open(kind);
        Scope onCpu = outer.openScope(cpu);
        Scope back = onCpu.openScope(outer.device());
        NDArray x = onCpu.array(new int[] {1, 2});
        NDArray y = x.toDevice(back).add(1);
        assertThat(List.of(x.device(), y.device())).containsExactly(cpu, outer.device());
        assertThat(y.toIntArray()).containsExactly(2, 3);

        outer.close();

        for (Runnable use : List.<Runnable>of(x::eval, y::eval, onCpu::openScope, () -> outer.openScope(cpu))) {
            assertThatThrownBy(use::run)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("closed");
        }
    }

    @OnEveryDevice
    void mistakesAreRefusedAtTheCall(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            NDArray x = scope.zeros(DType.INT8, 2, 3);
            Map<String, Runnable> mistakes = Map.ofEntries(
                    entry("[2, 3] and [2] do not broadcast", () -> x.add(scope.arange(2))),
                    entry("no axis 2", () -> x.sum(2)),
                    entry("twice", () -> x.sum(0, -2)),
                    entry("do not make up the shape [4, -1]", () -> x.reshape(4, -1)),
                    entry("no matrix product", () -> x.matmul(x)),
                    entry("300 is out of range for int8", () -> x.add(300)),
                    entry("Assigning float64 to int8", () -> x.assign(0.5)),
                    entry("repeats elements", () -> x.broadcastTo(2, 2, 3).assign(1)),
                    entry("empty axis", () -> x.slice(Index.to(0)).max()),
                    entry("host side has 5", () -> x.copyFrom(new byte[5])),
                    entry("reduce or slice it first", x::toDouble),
                    entry(
                            "not defined for float32",
                            () -> x.astype(DType.FLOAT32).bitwiseAnd(1)),
                    entry("negative length", () -> scope.empty(DType.BOOL, -1)),
                    entry("at most 32 axes", () -> scope.empty(DType.BOOL, new long[33])));
            mistakes.forEach((message, mistake) -> assertThatThrownBy(mistake::run)
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining(message));
            assertThatThrownBy(() -> x.slice(Index.at(2))).isInstanceOf(IndexOutOfBoundsException.class);
            assertThatThrownBy(() -> scope.empty(DType.FLOAT64, 1L << 50))
                    .isInstanceOf(OutOfDeviceMemoryException.class);
            assertThat(x.add(1).sum().toLong()).isEqualTo(6);
        }
    }

    @Test
    void anArrayNeverChangesDeviceUnasked() {
        try (Scope gpu = TestScopes.open(DeviceKind.CUDA);
                Scope cpu = TestScopes.open(DeviceKind.CPU)) {
            assertThatThrownBy(() -> gpu.arange(2).add(cpu.arange(2)))
                    .hasMessageContaining("An array on cpu cannot be used on cuda:0");
        }
    }

    @OnEveryDevice
    @Tag("slow-emulation")
    void theDigitsFallIntoTheKnownClusters(DeviceKind kind) throws IOException {
        try (Scope scope = TestScopes.open(kind)) {
            KMeans result = KMeans.fit(Digits.load(scope), 10);
            assertThat(result.inertia()).isCloseTo(1167859.38, within(0.005));
            assertThat(result.sizes()).containsExactly(179L, 120L, 89L, 178L, 163L, 370L, 181L, 199L, 164L, 154L);
        }
    }
}
