package io.warpbay.devices.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.array.SharedArray;
import io.warpbay.array.StreamPolicy;
import io.warpbay.device.DeviceKind;
import io.warpbay.embed.Warpbay;
import io.warpbay.testkit.TestScopes;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/** A second Warpbay stands for other CUDA code: it shares nothing with the first but the driver. */
class ExchangeTest {
    private final Scope scope = TestScopes.open(DeviceKind.CUDA);

    @AfterEach
    void close() {
        scope.close();
    }

    @Test
    @DisabledIfSystemProperty(
            named = "warpbay.isolation",
            matches = "process",
            disabledReason = "A worker hands out no address")
    void twoLibrariesWorkOnOneMemory() {
        NDArray whole = scope.arange(20_000_000).astype(DType.INT32).reshape(-1, 4);
        NDArray view = whole.slice(Index.range(-1, -3).by(-1), Index.from(1));
        NDArray before = view.add(0);
        try (Warpbay other = Warpbay.start();
                Scope there = other.service(ArrayService.class).openScope();
                SharedArray shared = view.share()) {
            assertThat(shared.pointer().strides()).containsExactly(-4L, 1L);
            NDArray during = view.add(0);
            scope.synchronize();
            try (NDArray wrapped = there.wrap(shared.pointer())) {
                assertThat(wrapped.toIntArray())
                        .containsExactly(19_999_997, 19_999_998, 19_999_999, 19_999_993, 19_999_994, 19_999_995);
                wrapped.assign(wrapped.remainder(10));
            }
            assertThat(view.toIntArray()).containsExactly(7, 8, 9, 3, 4, 5);
            assertThat(during.min().toLong()).isEqualTo(19_999_993);
        }
        assertThat(before.min().toLong()).isEqualTo(19_999_993);
    }

    @Test
    @Tag("not-emulated")
    @DisabledIfSystemProperty(
            named = "warpbay.isolation",
            matches = "process",
            disabledReason = "A worker hands out no address")
    void wrappingWaitsForTheOwnersStreamAndMemoryOutlivesItsArray() {
        NDArray x = scope.ones(DType.FLOAT32, 1 << 26).eval();
        for (int step = 0; step < 200; step++) {
            x.assign(x.add(1));
        }
        try (SharedArray shared = x.share();
                Scope own = scope.openScope(StreamPolicy.OWN)) {
            x.close();
            assertThat(own.wrap(shared.pointer()).min().toDouble()).isEqualTo(201);
        }
    }

    @Test
    void arraysGoFromOneDeviceToAnother() {
        try (Scope cpu = TestScopes.open(DeviceKind.CPU)) {
            NDArray there = cpu.arange(6_000_000).reshape(2000, -1).transpose().toDevice(scope);
            assertThat(there.device()).isSameAs(scope.device());
            NDArray back = there.add(1).toDevice(cpu);
            assertThat(back.shape()).containsExactly(3000, 2000);
            assertThat(Arrays.mismatch(
                            back.toLongArray(),
                            LongStream.range(0, 6_000_000)
                                    .map(i -> i % 2000 * 3000 + i / 2000 + 1)
                                    .toArray()))
                    .isEqualTo(-1);
            assertThatThrownBy(back::share).hasMessageContaining("HostBuffer");
        }
    }
}
