package io.warpbay.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.CudaVersion;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.report.Report;
import io.warpbay.toolkit.ToolkitOffer;
import io.warpbay.toolkit.ToolkitProvider;
import io.warpbay.toolkit.ToolkitRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RehearsalTest {
    @TempDir
    Path root;

    @Test
    void providersAreAskedOnlyWhereAGpuIsToBeExpected() throws IOException {
        assertThat(driversAskedFor("auto")).isEmpty();
        Files.writeString(
                Files.createDirectories(root.resolve("proc/driver/nvidia")).resolve("version"),
                "NVRM version: NVIDIA UNIX x86_64 Kernel Module  535.183.01  Sun May 12 2024");
        assertThat(driversAskedFor("auto")).containsExactly(new CudaVersion(12, 2));
        assertThat(driversAskedFor("cpu")).isEmpty();
    }

    private List<CudaVersion> driversAskedFor(String device) {
        List<CudaVersion> asked = new ArrayList<>();
        ToolkitProvider provider = new ToolkitProvider() {
            @Override
            public String name() {
                return "listener";
            }

            @Override
            public List<ToolkitOffer> offers(ToolkitRequest request) {
                asked.add(request.machine().driver().orElseThrow());
                return List.of();
            }
        };
        Settings settings = new Settings(List.of(new Report.Setting("warpbay.device", device, "a test")));
        Selector.rehearse(
                new Host(root, "linux-x86_64"), new Providers(List.of(provider), settings, List.of()), List::of);
        return asked;
    }
}
