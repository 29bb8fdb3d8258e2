package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.warpbay.standin.StandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a user is told on machines where something is wrong. */
class DiagnosisTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"1", "GPU-10111213", "MIG-10111213-1415-1617-1819-1a1b1c1d1e1f"})
    @Tag("full")
    void infoListsTheVisibleGpus(String visible) {
        JsonNode info = new Child(folder)
                .onStandIn(12)
                .with(StandIn.GPUS, "9.0:1024 6.1:512")
                .with("CUDA_VISIBLE_DEVICES", visible)
                .warpbay("info", "--json")
                .json();
        assertThat(info.at("/devices/0")).hasToString("""
                {"id":"cuda:0","name":"Stand-in GPU 1","kind":"cuda","uuid":"10111213-1415-1617-1819-1a1b1c1d1e1f",\
                "capability":"6.1","totalBytes":536870912}""");
        assertThat(Stream.of(
                                "/devices/1/kind",
                                "/driver/version",
                                "/toolkit/version",
                                "/candidates/0/usable",
                                "/libraries/0/active",
                                "/matmul")
                        .map(key -> info.at(key).asText()))
                .containsExactly("cpu", "13.0", "12.9", "true", "true", "cuBLAS");
    }

    @Test
    void withoutTheCublasBundleInfoNamesTheOwnKernel() throws IOException {
        Path built = StandIn.checkout().resolve("hosts/cli/target");
        try (Stream<Path> jars = Files.list(built.resolve("lib"))) {
            String classPath = jars.map(Path::toString)
                    .filter(jar -> !jar.contains("warpbay-embed-"))
                    .collect(Collectors.joining(":", built.resolve("warpbay-cli.jar") + ":", ""));
            assertThat(new Child(folder)
                            .onStandIn(13)
                            .java(classPath, "io.warpbay.cli.Main", "info")
                            .out())
                    .contains("Matmul:  Warpbay's own tiled kernel", "Libraries: none");
        }
    }

    @Test
    void aStubAheadOfTheDriverIsPassedOver() {
        JsonNode info = new Child(folder)
                .onStandIn(13)
                .with("LD_LIBRARY_PATH", StandIn.stub() + ":" + StandIn.driver())
                .warpbay("info", "--json")
                .json();
        assertThat(info.at("/driver/file").asText()).startsWith(StandIn.driver().toString());
        assertThat(info.at("/toolkit/version").asText()).isEqualTo("13.3");
    }

    @Test
    void aStubAloneOrAHiddenGpuLeavesTheCpuUnlessAGpuWasAskedFor() {
        assertThat(new Child(folder)
                        .with("WARPBAY_DRIVER_PATH", StandIn.stub())
                        .warpbay("info", "--json")
                        .json()
                        .get("gpuProblem")
                        .asText())
                .contains("stub", StandIn.stub().toString(), "warpbay.driver.path");
        Child hidden = new Child(folder).onStandIn(13).with("CUDA_VISIBLE_DEVICES", "");
        assertThat(hidden.warpbay("demo", "--clusters", 1).succeeded().err())
                .hasLineCount(1)
                .contains("CUDA_VISIBLE_DEVICES=''");
        hidden.with("WARPBAY_DEVICE", "cuda").warpbay("demo").failedWith("CUDA_VISIBLE_DEVICES=''");
    }

    @ParameterizedTest
    @CsvSource({
        "STAND_IN_FAILURES, cuInit 803 1 9, does not match the kernel module",
        "STAND_IN_VERSION, 12040, needs a driver for CUDA 13",
        "STAND_IN_GPUS, 6.1:512, cannot target capability 6.1",
        "WARPBAY_DEVICE, cuda:3, the usable GPUs are cuda:0",
        "WARPBAY_TOOLKIT_PATH, absent, is no folder",
        "WARPBAY_TOOLKIT_VERSION, 12.9, asks for 12.9",
        "WARPBAY_DRIVER_PATH, absent.so, does not exist",
        "WARPBAY_HOME, /dev/null/home, writable folder"
    })
    @Tag("full")
    void aGpuThatCannotBeUsedIsAnErrorAndNeverTheCpu(String variable, String value, String reason) {
        new Child(folder).onStandIn(13).with(variable, value).warpbay("demo").failedWith(reason);
    }

    @Test
    void aDamagedLibraryIsNamedAndTheNextToolkitIsTried() throws IOException {
        Path damaged = Files.createDirectories(folder.resolve("damaged"));
        for (String name :
                List.of("libcudart.so.13", "libnvrtc-builtins.so.13.3", "libcublas.so.13", "libcublasLt.so.13")) {
            Files.copy(StandIn.toolkit(13).resolve(name), damaged.resolve(name));
        }
        Files.copy(StandIn.stub().resolve("libcuda.so.1"), damaged.resolve("libnvrtc.so.13"));
        Child.Result result = new Child(folder)
                .with("LD_LIBRARY_PATH", StandIn.driver())
                .with(StandIn.GPUS, "9.0:64")
                .with("WARPBAY_TOOLKIT_SOURCE", "local")
                .with("CUDA_PATH", damaged)
                .with("CUDA_HOME", StandIn.toolkit(13))
                .warpbay("info", "--json");
        assertThat(result.json().at("/toolkit/root").asText()).isNotEmpty().isNotEqualTo(damaged.toString());
        assertThat(result.err()).contains("A better toolkit failed", damaged.toString(), "libnvrtc.so.13");
    }

    @Test
    void aPreloadedCopyOfALibraryIsNamedBesideTheRightOne() throws Exception {
        // LD_PRELOAD splits at spaces, which the checkout's path may have.
        Path foreign = Files.copy(StandIn.toolkit(12).resolve("libcudart.so.12"), folder.resolve("libcudart.so.12"));
        assertThat(new Child(folder)
                        .onStandIn(13)
                        .with("LD_PRELOAD", foreign)
                        .warpbay("info", "--json")
                        .json()
                        .get("gpuProblem")
                        .asText())
                .contains(
                        foreign.toString(),
                        StandIn.toolkit(13).resolve("libcudart.so.13").toString(),
                        "LD_PRELOAD");
    }

    @Test
    void anUnwritableHomeIsLeftUnlessItWasNamed() {
        Child child = new Child(folder).onStandIn(13).with("WARPBAY_HOME", "").option("-Duser.home=/dev/null");
        Child.Result result = child.warpbay("info", "--json");
        assertThat(result.json().at("/toolkit/version").asText()).isEqualTo("13.3");
        assertThat(result.err()).hasLineCount(1).contains("Keeping the caches in " + folder, "/dev/null/.warpbay");
        child.with("WARPBAY_HOME", "/dev/null/named")
                .warpbay("demo")
                .failedWith("/dev/null/named, which warpbay.home names", "Not a directory");
    }

    @Test
    void aFolderThatOthersCanChangeIsNoFallbackAndEveryPlaceTriedIsListed() throws Exception {
        Path planted = Files.createDirectory(folder.resolve("warpbay-someone"));
        Files.setPosixFilePermissions(planted, PosixFilePermissions.fromString("rwxrwxrwx"));
        new Child(folder)
                .onStandIn(13)
                .with("WARPBAY_HOME", "")
                .option("-Duser.home=/dev/null")
                .option("-Duser.name=someone")
                .mounting(Path.of("/var/tmp"), "noexec")
                .warpbay("demo")
                .failedWith(
                        "/dev/null/.warpbay",
                        planted + " (other users can change it)",
                        "/var/tmp/warpbay-someone (it is mounted noexec)",
                        "Set warpbay.home");
    }

    @Test
    void aNamedFolderThatIsMountedNoexecIsRefusedAsThat() throws Exception {
        Path home = folder.resolve("home");
        new Child(folder)
                .onStandIn(13)
                .with("WARPBAY_HOME", home)
                .mounting(home, "noexec")
                .warpbay("demo")
                .failedWith(home.toString(), "noexec", "warpbay.home");
    }
}
