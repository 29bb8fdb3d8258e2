package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.warpbay.array.NDArray;
import io.warpbay.micrometer.WarpbayMetrics;
import io.warpbay.standin.Trace;
import java.time.Duration;

class MetricsTest {
    @OnStandIn("STAND_IN_GPUS=9.0:64 7.5:32")
    void eachGpuHasItsSensorsAndAnIdleOneGetsNoContext() throws InterruptedException {
        MeterRegistry registry = new SimpleMeterRegistry();
        try (Running running = Running.start();
                WarpbayMetrics metrics = new WarpbayMetrics(running.warpbay(), Duration.ofMillis(10))) {
            NDArray kept = running.mebibytes(2);
            metrics.bindTo(registry);
            for (int wait = 0;
                    wait < 3000
                            && registry.find("warpbay.gpu.temperature").gauges().size() < 2;
                    wait++) {
                Thread.sleep(10);
            }
            assertThat(registry.get("warpbay.gpu.usage")
                            .tag("device", "cuda:0")
                            .gauge()
                            .value())
                    .isEqualTo(0.7);
            assertThat(registry.get("warpbay.gpu.temperature").gauges())
                    .map(Gauge::value)
                    .containsExactly(55.0, 55.0);
            assertThat(registry.find("warpbay.gpu.power").gauges())
                    .as("what is not measured")
                    .isEmpty();
            assertThat(registry.get("warpbay.memory.used")
                            .tag("device", "cuda:0")
                            .gauge()
                            .value())
                    .isEqualTo(kept.size());
            assertThat(registry.get("warpbay.memory.max")
                            .tag("device", "cuda:1")
                            .gauge()
                            .value())
                    .isEqualTo(32 << 20);
            assertThat(Trace.soFar().lines())
                    .contains("cuDevicePrimaryCtxRetain 0")
                    .doesNotContain("cuDevicePrimaryCtxRetain 1");
        }
    }
}
