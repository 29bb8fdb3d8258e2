package io.warpbay.devices.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.array.DType;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.devices.EmbeddedHost;
import io.warpbay.report.ReportService;
import io.warpbay.testkit.TestScopes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestReporter;

@Tag("not-emulated")
class MappedLibrariesTest {
    @Test
    void theProcessHoldsOnlyTheChosenToolkitsLibraries(TestReporter reporter) throws IOException {
        try (Scope scope = TestScopes.open(DeviceKind.CUDA)) {
            assertThat(scope.ones(DType.FLOAT32, 100, 100)
                            .matmul(scope.ones(DType.FLOAT32, 100))
                            .sum()
                            .toDouble())
                    .isEqualTo(10_000);
        }
        Path root = TestScopes.service(ReportService.class)
                .report()
                .toolkit()
                .orElseThrow()
                .root()
                .toRealPath();
        List<String> mapped = Files.readAllLines(EmbeddedHost.mapsOfCudaProcess()).stream()
                .filter(line ->
                        line.matches(".*/lib(cudart|cublas|nvrtc|nvJitLink|cufft|curand|cusparse|cusolver)[^/]*"))
                .map(line -> line.substring(line.indexOf('/')))
                .distinct()
                .toList();
        reporter.publishEntry("mapped", mapped.toString());
        assertThat(mapped)
                .anyMatch(file -> file.contains("libnvrtc.so"))
                .allMatch(file -> Path.of(file).startsWith(root));
    }
}
