package io.warpbay.micrometer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.OutOfDeviceMemoryException;
import io.warpbay.embed.Warpbay;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class WarpbayMetricsTest {
    private final MeterRegistry registry = new SimpleMeterRegistry();

    @Test
    void metersFollowMemoryAndFailuresAndGoWhenClosed(@TempDir Path home) throws InterruptedException {
        try (Warpbay warpbay = Warpbay.start(Map.of(
                        "warpbay.device", "cpu", "warpbay.home", home.toString(), "warpbay.tenant.quota", "1000000"));
                WarpbayMetrics metrics = new WarpbayMetrics(warpbay, Duration.ofMillis(5))) {
            metrics.bindTo(registry);
            try (Scope scope = warpbay.service(ArrayService.class).openScope()) {
                NDArray kept = scope.empty(DType.UINT8, 4096);
                await("warpbay.tenant.memory.used", 4096, "device", "cpu", "tenant", "program");
                await("warpbay.tenant.memory.quota", 1e6);
                await("warpbay.memory.used", 4096, "device", "cpu");
                await("warpbay.condition", 1, "condition", "as_asked");
                assertThat(count("warpbay.memory.allocation.failures")).isZero();
                assertThatThrownBy(() -> scope.empty(DType.UINT8, 999_999))
                        .isInstanceOf(OutOfDeviceMemoryException.class);
                assertThat(count("warpbay.memory.allocation.failures")).isEqualTo(1);
                assertThat(count("warpbay.memory.collections")).isPositive();
                kept.close();
            }
            await("warpbay.memory.used", 0, "device", "cpu");
            await("warpbay.tenant.memory.used", 0);
            await("warpbay.tenant.memory.quota", 1e6);
        }
        assertThat(registry.getMeters()).isEmpty();
    }

    @Test
    void aTenantWithNeitherMemoryNorAQuotaLosesItsMeter(@TempDir Path home) throws InterruptedException {
        try (Warpbay warpbay = Warpbay.start(Map.of("warpbay.device", "cpu", "warpbay.home", home.toString()));
                WarpbayMetrics metrics = new WarpbayMetrics(warpbay, Duration.ofMillis(5))) {
            metrics.bindTo(registry);
            try (Scope scope = warpbay.service(ArrayService.class).openScope();
                    NDArray kept = scope.empty(DType.UINT8, 4096)) {
                await("warpbay.tenant.memory.used", (double) kept.size());
            }
            while (registry.find("warpbay.tenant.memory.used").gauge() != null) {
                Thread.sleep(5);
            }
        }
    }

    private double count(String name) {
        return registry.get(name).functionCounter().count();
    }

    private void await(String name, double value, String... tags) throws InterruptedException {
        while (registry.find(name).tags(tags).gauges().stream()
                .map(Gauge::value)
                .noneMatch(now -> now == value)) {
            Thread.sleep(5);
        }
    }
}
