package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.WarpbayException;
import io.warpbay.array.ArrayService;
import io.warpbay.device.DeviceService;
import io.warpbay.embed.Warpbay;
import io.warpbay.standin.Trace;

/** A context takes hundreds of mebibytes of a GPU, so it may be made early only for a program that will use it. */
class EarlyContextTest {
    private static final String RETAIN = "cuDevicePrimaryCtxRetain";

    @OnStandIn
    void aProgramThatWaitsForArraysGetsTheOnlyGpusContextBeforeItsFirstScope() {
        try (Warpbay warpbay = Warpbay.start()) {
            warpbay.service(ArrayService.class);
        }
        assertThat(Trace.soFar().count(RETAIN)).isOne();
    }

    @OnStandIn
    void aProgramThatOnlyListsDevicesGetsNone() {
        try (Warpbay warpbay = Warpbay.start()) {
            assertThat(warpbay.service(DeviceService.class).devices()).hasSize(2);
        }
        assertThat(Trace.soFar().count(RETAIN)).isZero();
    }

    @OnStandIn("STAND_IN_GPUS=9.0:64 9.0:64")
    void noneOfSeveralGpusGetsOne() {
        try (Warpbay warpbay = Warpbay.start()) {
            warpbay.service(ArrayService.class);
        }
        assertThat(Trace.soFar().count(RETAIN)).isZero();
    }

    @OnStandIn("WARPBAY_TOOLKIT_VERSION=12.1")
    void itIsNotKeptWhenNoToolkitServes() {
        try (Warpbay warpbay = Warpbay.start()) {
            assertThatThrownBy(() -> warpbay.service(ArrayService.class).openScope())
                    .isInstanceOf(WarpbayException.class);
            assertThat(Trace.soFar().faults()).isEmpty();
        }
    }

    @OnStandIn("STAND_IN_FAILURES=cuDevicePrimaryCtxRetain 2 1 1")
    void aRefusalLeavesTheDeviceToTryAgain() {
        try (Running running = Running.start()) {
            running.work();
            assertThat(running.scope().device().id()).isEqualTo("cuda:0");
        }
    }
}
