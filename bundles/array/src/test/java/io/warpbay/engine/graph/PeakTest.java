package io.warpbay.engine.graph;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.array.DType;
import io.warpbay.array.Scope;
import io.warpbay.device.Device;
import io.warpbay.device.DeviceKind;
import io.warpbay.testkit.OnEveryDevice;
import io.warpbay.testkit.TestScopes;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated
class PeakTest {
    @OnEveryDevice
    void thePeakOutlastsItsArraysUntilItIsReset(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            Device device = scope.device();
            device.resetPeak();
            scope.empty(DType.UINT8, 64 << 20).close();

            assertThat(device.peakBytes())
                    .isGreaterThanOrEqualTo(device.memory().usedBytes() + (64 << 20));
            device.resetPeak();
            assertThat(device.peakBytes()).isEqualTo(device.memory().usedBytes());
        }
    }
}
