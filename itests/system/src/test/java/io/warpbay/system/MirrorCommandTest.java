package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.CudaVersion;
import io.warpbay.WarpbayException;
import io.warpbay.array.DType;
import io.warpbay.blas.Blas;
import io.warpbay.report.Count;
import io.warpbay.report.ReportService;
import io.warpbay.standin.StandIn;
import io.warpbay.toolkit.Preference;
import io.warpbay.toolkit.ToolkitService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Methods without an annotation run in a child JVM. */
class MirrorCommandTest {
    @TempDir
    Path folder;

    @Test
    @Tag("full")
    void aWrittenMirrorServesAFirstStart() throws IOException {
        Path written = folder.resolve("my mirror");
        Child child = new Child(folder).downloadingFrom(Mirror.ofRealLibraries());
        child.warpbay("mirror", written, "--driver", "13.3", "--gpu", "9.0").succeeded();
        assertThat(child.warpbay("cache", "list").out()).startsWith("No toolkit");
        child.downloadingFrom(written.toUri()).test(this, "workAndCount");
    }

    void workAndCount() {
        try (Running running = Running.start()) {
            ReportService reports = running.warpbay().service(ReportService.class);
            running.warpbay().service(Blas.class);
            assertThat(reports.count(Count.DOWNLOADS))
                    .as("the runtime, the compiler and cuBLAS")
                    .isEqualTo(3);
            long launches = reports.count(Count.LAUNCHES);
            long compilations = reports.count(Count.COMPILATIONS);
            for (int i = 0; i < 3; i++) {
                running.scope().empty(DType.FLOAT32, 100).sin().eval();
            }
            assertThat(reports.count(Count.LAUNCHES)).isEqualTo(launches + 3);
            assertThat(reports.count(Count.COMPILATIONS)).isEqualTo(compilations + 1);
            ToolkitService toolkits = running.warpbay().service(ToolkitService.class);
            assertThatThrownBy(() -> toolkits.swap(Preference.of(CudaVersion.parse("12.9"))))
                    .isInstanceOf(WarpbayException.class);
            assertThat(List.of(reports.count(Count.SWAP_FAILURES), reports.count(Count.SWAPS)))
                    .containsExactly(1L, 0L);
            toolkits.swap(Preference.of(StandIn.toolkit(13)));
            assertThat(reports.count(Count.SWAPS)).isEqualTo(1);
        }
        try (Running again = Running.start()) {
            again.scope().empty(DType.FLOAT32, 100).sin().eval();
            assertThat(Stream.of(Count.KERNEL_CACHE_HITS, Count.COMPILATIONS, Count.DOWNLOADS)
                            .map(again.warpbay().service(ReportService.class)::count))
                    .containsExactly(1L, 0L, 0L);
        }
    }

    @Test
    void aSecondRunFetchesOnlyWhatIsMissingOrDamaged() throws IOException {
        Path source = Mirror.ofNoise(folder);
        for (String part : List.of("cudart", "nvrtc")) {
            Mirror.pack(
                    source, "12.9.1", "cuda_" + part, "linux-sbsa", List.of(folder.resolve("lib" + part + ".so.12")));
        }
        Path written = folder.resolve("written");
        String nvrtc = "cuda/redist/cuda_nvrtc/linux-x86_64/cuda_nvrtc-linux-x86_64-12.9.1-archive.tar.xz";
        try (Mirror server = new Mirror(source)) {
            Child child = new Child(folder).downloadingFrom(server);
            assertThat(child.warpbay("mirror", written, "12.9").succeeded().err())
                    .contains("Downloading libcublas");
            Files.writeString(written.resolve(nvrtc), "damaged");
            server.requests.clear();
            child.warpbay("mirror", written, "12.9").succeeded();
            assertThat(server.requests)
                    .filteredOn(request -> request.contains(".xz"))
                    .containsExactly("/" + nvrtc + " whole");
            assertThat(written.resolve(nvrtc)).hasSameBinaryContentAs(source.resolve(nvrtc));
            assertThat(child.warpbay("mirror", written, "12.9", "--platform", "linux-aarch64")
                            .succeeded()
                            .out())
                    .contains("Left out cublas");
            assertThat(written.resolve("cuda/redist/redistrib_12.9.1.json"))
                    .content()
                    .contains("cuda_nvrtc/linux-sbsa/", "cuda_nvrtc/linux-x86_64/");
            child.warpbay("mirror", written.resolve(nvrtc), "12.9").endedWith("cannot be written");
        }
    }
}
