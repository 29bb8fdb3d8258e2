package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.blas.Blas;
import io.warpbay.kernel.CudaKernels;
import io.warpbay.kernel.Grid;
import io.warpbay.report.Report;
import io.warpbay.report.ReportService;
import io.warpbay.standin.StandIn;
import io.warpbay.standin.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A machine with only a driver, and a mirror that holds real libraries. */
class DownloadsTest {
    @TempDir
    Path folder;

    private Mirror mirror;
    private Child child;

    @BeforeEach
    void serve() throws IOException {
        mirror = new Mirror(Mirror.ofRealLibraries());
        child = new Child(folder).downloadingFrom(mirror);
    }

    @AfterEach
    void stop() {
        mirror.close();
    }

    @Test
    @Tag("full")
    void fourProcessesAtOnceAllStartOnOneDownloadOfOnlyWhatArraysNeed() {
        List<Child.Started> all =
                Stream.generate(() -> child.start("info", "--json")).limit(4).toList();
        for (Child.Started each : all) {
            JsonNode info = each.await().json();
            assertThat(Stream.of("/toolkit/provider", "/toolkit/version", "/libraries/0/pending", "/libraries/0/active")
                            .map(key -> info.at(key).asText()))
                    .containsExactly("artifact", "13.3", "true", "false");
        }
        assertThat(mirror.archivesAsked()).containsExactlyInAnyOrder("cuda_cudart whole", "cuda_nvrtc whole");
        child.warpbay("cache", "verify").succeeded();
    }

    @Test
    void aLibraryIsFetchedWhenItIsFirstAskedForAndIsWaitedFor() {
        child.with("WARPBAY_DOWNLOAD_LIBRARIES", "lazy").test(this, "askLate");
        assertThat(mirror.archivesAsked()).hasSize(3).endsWith("libcublas whole");
    }

    void askLate() {
        try (Running running = Running.start()) {
            running.scope().arange(3).sum().eval();
            assertThat(cublas(running).pending()).isTrue();
            assertThat(Trace.of(running::work).functions()).contains("cublasGemmStridedBatchedEx_64");
            assertThat(cublas(running).active()).isTrue();
            assertThat(running.warpbay().service(Blas.class)).isNotNull();
        }
    }

    @Test
    @Tag("full")
    void arraysWorkAndWarpbayStopsWhileALibraryIsOnItsWay() {
        mirror.fail("libcublas.*xz", 1, mirror.stallAfter(10));
        child.with("WARPBAY_DOWNLOAD_TIMEOUT_SECONDS", 9999).test(this, "workMeanwhile");
        assertThat(mirror.archivesAsked()).contains("libcublas whole");
    }

    void workMeanwhile() throws InterruptedException {
        try (Running running = Running.start()) {
            assertThat(Trace.of(() -> running.scope().arange(3).sum().eval()).count("cuLaunchKernel"))
                    .isEqualTo(1);
            Thread.sleep(500);
            assertThat(cublas(running).reason()).isEqualTo("It is being downloaded.");
        }
    }

    @Test
    @Tag("full")
    void aLibraryThatCannotBeHadIsReportedAndAskedForAgain() {
        mirror.fail("libcublas.*xz", 2, Mirror.answer(403, "text/plain", new byte[1]));
        assertThat(child.with("WARPBAY_DOWNLOAD_LIBRARIES", "lazy")
                        .test(this, "doWithout")
                        .err())
                .contains("Going on without cublas");
    }

    void doWithout() {
        try (Running running = Running.start()) {
            assertThat(Trace.of(running::work).functions()).doesNotContain("cublasCreate_v2");
            assertThatThrownBy(() -> running.warpbay().service(Blas.class)).hasMessageContaining("status 403");
            running.warpbay().service(Blas.class);
            assertThat(Trace.of(running::work).functions()).contains("cublasCreate_v2");
        }
    }

    @Test
    @Tag("full")
    void aPrefetchedCacheServesOfflineAndReadOnlyWithItsKernels() throws IOException {
        JsonNode fetched = child.with("LD_LIBRARY_PATH", "")
                .warpbay("prefetch", "--driver", "12.2", "--gpu", "9.0", "--kernels", "--json")
                .json();
        assertThat(fetched.get("toolkit").asText() + fetched.get("notes"))
                .startsWith("12.9")
                .contains("It has cublas", "kernels for capability 9.0");
        mirror.requests.clear();
        List<Path> before = files(folder.resolve("home"));
        child.with("LD_LIBRARY_PATH", StandIn.driver())
                .with("WARPBAY_OFFLINE", true)
                .with("WARPBAY_CACHE_SHARED", folder.resolve("home"))
                .with("WARPBAY_HOME", folder.resolve("own"))
                .test(this, "useCommonKernels");
        assertThat(mirror.requests).isEmpty();
        assertThat(folder.resolve("own/cache/v1").toFile().list()).containsExactly("native");
        assertThat(child.warpbay("cache", "prune", "--all").out()).contains("kept");
        assertThat(files(folder.resolve("home"))).isEqualTo(before);
    }

    void useCommonKernels() {
        try (Running running = Running.start()) {
            NDArray x = running.scope().empty(DType.FLOAT32, 1000, 300);
            NDArray y = running.scope().ones(DType.FLOAT32, 1000, 300).eval();
            List.of(x.add(y), x.multiply(2), x.exp(), x.sum(), x.max(0), x.argmin(1), x.matmul(y.transpose()))
                    .forEach(NDArray::eval);
            // The sum and the columns' maxima are taken in parts, which a second kernel combines.
            assertThat(Trace.soFar().count("cuModuleLoadData")).isEqualTo(7 + 2);
        }
    }

    @Test
    @Tag("full")
    void pruneSparesWhatAProcessUsesAndWhatTheMachineWouldChoose() throws Exception {
        child.warpbay("prefetch", "12.9").succeeded();
        child.warpbay("prefetch", "13.3").succeeded();
        Path program = Files.writeString(folder.resolve("Idle.java"), """
                public class Idle { public static void main(String[] args) throws Exception {
                  io.warpbay.embed.Warpbay.start(java.util.Map.of("warpbay.toolkit.version", "12.9")).service(io.warpbay.array.ArrayService.class);
                  System.out.println("ready"); System.in.read(); System.exit(0); } }""");
        Child.Started user = child.start("run", program);
        while (Files.size(user.out()) == 0 && user.process().isAlive()) {
            Thread.sleep(50);
        }
        assertThat(child.warpbay("cache", "prune", "--json").json().findValuesAsText("removed"))
                .containsExactly("false", "false");
        assertThat(child.warpbay("cache", "prune", "--all", "--json").json().findValuesAsText("removed"))
                .containsExactly("false", "true");
        user.process().getOutputStream().close();
        user.await().succeeded();
        assertThat(child.warpbay("cache", "list").out())
                .hasLineCount(1)
                .contains("CUDA 12.9", "cuda_cudart cuda_nvrtc libcublas");
        child.warpbay("cache", "prune", "--all");
        assertThat(child.warpbay("cache", "list").out()).startsWith("No toolkit");
    }

    @Test
    @Tag("full")
    void aFailedWinnerIsReportedAndGivesWayButAPinDoesNot() {
        mirror.fail("cuda_nvrtc.*13.3", 9, Mirror.answer(403, "text/plain", new byte[1]));
        child.with("WARPBAY_TOOLKIT_VERSION", "13.3").warpbay("demo").endedWith("CUDA 13.3", "status 403");
        JsonNode info = child.with("WARPBAY_TOOLKIT_VERSION", "")
                .warpbay("info", "--json")
                .json();
        assertThat(info.at("/toolkit/version").asText()).isEqualTo("12.9");
        assertThat(info.get("notes").toString()).contains("A better toolkit failed. CUDA 13.3", "status 403");
    }

    @Test
    void anInstalledToolkitOrAHiddenGpuCausesNoDownloadAndLeavesNoTrace() {
        child.with("WARPBAY_TOOLKIT_SOURCE", "auto")
                .with("CUDA_HOME", StandIn.toolkit(12))
                .with(StandIn.GPUS, "7.0:64")
                .with("CUDA_VISIBLE_DEVICES", "");
        assertThat(child.warpbay("info", "--json").json().get("toolkit").isNull())
                .isTrue();
        JsonNode info =
                child.with("CUDA_VISIBLE_DEVICES", 0).warpbay("info", "--json").json();
        assertThat(info.at("/toolkit/root").asText())
                .isEqualTo(StandIn.toolkit(12).toString());
        assertThat(mirror.requests).isEmpty();
    }

    @Test
    @Tag("full")
    void theCompilerMayComeFromAnotherReleaseOfTheSameMajor() throws IOException {
        Path own = folder.resolve("mirror");
        Mirror.pack(
                own,
                "13.0.1",
                "cuda_cudart",
                "linux-x86_64",
                List.of(StandIn.toolkit(13).resolve("libcudart.so.13")));
        child.with("WARPBAY_DOWNLOAD_SOURCES", own + "," + mirror)
                .warpbay("use", "13.0", "--compiler", "13.3")
                .succeeded();
        JsonNode info = child.warpbay("info", "--json").json();
        assertThat(info.at("/toolkit/version").asText() + info.get("notes"))
                .startsWith("13.0")
                .contains("The compiler is that of CUDA 13.3");
        assertThat(mirror.archivesAsked()).containsExactly("cuda_nvrtc whole");
    }

    @Test
    @Tag("full")
    void furtherHeadersAreFetchedWhenAKernelMissesOne() throws IOException {
        Path own = folder.resolve("headers");
        Mirror.pack(
                own,
                "13.3.1",
                "cuda_crt",
                "linux-x86_64",
                List.of(Files.writeString(folder.resolve("first.h"), "#include <second.h>")));
        child.with("WARPBAY_DOWNLOAD_SOURCES", mirror + "," + own).with("WARPBAY_DOWNLOAD_LIBRARIES", "lazy");
        assertThat(child.java(
                                System.getProperty("java.class.path"),
                                OnStandIn.Fork.class.getName(),
                                getClass().getName(),
                                "includeAHeader")
                        .err())
                .contains("first.h", "further headers could not be had", "has no cccl");
        Mirror.pack(
                own,
                "13.3.1",
                "cccl",
                "linux-x86_64",
                List.of(Files.writeString(folder.resolve("second.h"), "#define ANSWER 42")));
        child.test(this, "includeAHeader");
    }

    void includeAHeader() {
        try (Running running = Running.start()) {
            running.warpbay()
                    .service(CudaKernels.class)
                    .compile("#include <first.h>\n__global__ void k(int* x) { *x = ANSWER; }", "k")
                    .launch(Grid.of(1, 1), running.scope().zeros(DType.INT32, 1));
        }
    }

    @Test
    @Tag("full")
    void mavenServesThroughTheMirrorOfTheUsersSettings() throws Exception {
        String jar = "org/bytedeco/cuda-redist/13.3-9.25-1.5.14/cuda-redist-13.3-9.25-1.5.14-linux-x86_64.jar";
        Path served = folder.resolve("repository").resolve(jar);
        Files.createDirectories(served.getParent());
        Files.createSymbolicLink(served, Path.of(System.getProperty("localRepository"), jar));
        Path checksum = Files.writeString(Path.of(served + ".sha1"), "0".repeat(40));
        try (Mirror repository = new Mirror(folder.resolve("repository"))) {
            Files.writeString(
                    Files.createDirectory(folder.resolve(".m2")).resolve("settings.xml"),
                    "<settings><mirrors><mirror><id>own</id><mirrorOf>*</mirrorOf><url>" + repository
                            + "</url></mirror></mirrors></settings>");
            child.with("WARPBAY_DOWNLOAD_SOURCES", "Maven")
                    .option("-XX:TieredStopAtLevel=4")
                    .warpbay("prefetch", "13.3")
                    .endedWith("Checksum validation failed");
            Files.writeString(
                    checksum,
                    HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(Files.readAllBytes(served))));
            Child.Result result = child.warpbay("prefetch", "13.3").succeeded();
            assertThat(result.err()).contains("(343.5 MB) from " + repository);
            assertThat(result.out()).contains("Left out cublas", "no repository has");
        }
        child.with("WARPBAY_OFFLINE", true).test(this, "compileAKernel");
    }

    void compileAKernel() {
        try (Running running = Running.start()) {
            assertThat(Trace.of(running::work).count("cuModuleLoadData")).isEqualTo(2);
        }
    }

    private static Report.Library cublas(Running running) {
        return running.warpbay()
                .service(ReportService.class)
                .report()
                .libraries()
                .get(0);
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.sorted().toList();
        }
    }
}
