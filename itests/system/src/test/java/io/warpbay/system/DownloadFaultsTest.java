package io.warpbay.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever goes wrong ends in a whole toolkit or a clear error. */
class DownloadFaultsTest {
    private static final String NVRTC = "cuda_nvrtc.*xz";
    private static final byte[] PAGE = "<html><body>Please sign in</body></html>".getBytes(UTF_8);

    @TempDir
    Path folder;

    private Mirror mirror;
    private Child child;

    @BeforeEach
    void serve() throws IOException {
        mirror = new Mirror(Mirror.ofNoise(folder));
        child = new Child(folder).downloadingFrom(mirror);
    }

    @AfterEach
    void stop() {
        mirror.close();
    }

    @Test
    void aCutConnectionIsResumedAndABusyServerAskedAgain() {
        mirror.fail(NVRTC, 2, mirror.cutAfter(300_000)).fail("json", 2, Mirror.answer(503, "text/html", PAGE));
        assertThat(prefetch().succeeded().err())
                .contains("Downloading cuda_nvrtc for CUDA 12.9 (1.1 MB) from " + mirror, "NVIDIA's licence applies");
        assertThat(mirror.archivesAsked())
                .containsSubsequence("cuda_nvrtc whole", "cuda_nvrtc bytes=300000-", "cuda_nvrtc bytes=600000-");
        assertWhole();
    }

    @Test
    @Tag("full")
    void aServerThatStallsOrNeverGetsFurtherIsGivenUp() {
        mirror.fail(NVRTC, 99, mirror.stallAfter(1000));
        child.with("WARPBAY_DOWNLOAD_TIMEOUT_SECONDS", 1);
        assertRefused("timed out", "several attempts");
        assertThat(mirror.archivesAsked())
                .filteredOn(each -> each.startsWith("cuda_nvrtc"))
                .as("three attempts, and the later run's")
                .hasSize(4);
    }

    @Test
    void aWrongChecksumIsRefused() throws IOException {
        long size = Files.size(mirror.root.resolve(
                "cuda/redist/cuda_nvrtc/linux-x86_64/cuda_nvrtc-linux-x86_64-12.9.1-archive.tar.xz"));
        mirror.fail(NVRTC, 1, Mirror.answer(200, "application/x-xz", new byte[(int) size]));
        assertRefused("checksum", "discarded");
    }

    @ParameterizedTest
    @CsvSource({
        "cuda_nvrtc.*xz, 200, is a web page",
        "cuda_nvrtc.*xz, 404, lists it but there is no",
        "cuda_nvrtc.*xz, 403, status 403",
        "json, 200, is no manifest",
        "json, 404, there is no http"
    })
    @Tag("full")
    void anErrorPageIsNamed(String path, int status, String reason) {
        mirror.fail(path, 99, Mirror.answer(status, "text/html", PAGE));
        assertRefused(reason);
    }

    @Test
    void aDiskThatIsTooSmallIsNoticedBeforeTheDownload() throws Exception {
        child.mounting(folder.resolve("home"), "size=2m");
        prefetch().endedWith("MB free", "are needed", "warpbay.home");
        assertThat(mirror.archivesAsked()).isEmpty();
    }

    @Test
    void aDiskThatFillsUpMeanwhileLeavesNothingHalfInstalled() throws Exception {
        mirror.fail(NVRTC, 1, mirror.stallAfter(1000));
        child.mounting(folder.resolve("home"), "size=16m");
        Child.Started started = child.start("prefetch", "12.9");
        mirror.awaitStall();
        Path home = Path.of("/proc/" + started.process().pid() + "/root" + folder.resolve("home"));
        assertThatThrownBy(() -> Files.write(home.resolve("filler"), new byte[16 << 20]))
                .hasMessageContaining("No space");
        mirror.release();
        started.await().endedWith("No space left on device");
    }

    @Test
    @Tag("full")
    void aKilledProcessBlocksNobodyAndItsBytesAreKept() throws Exception {
        mirror.fail(NVRTC, 1, mirror.stallAfter(500_000));
        Child.Started doomed = child.start("prefetch", "12.9");
        mirror.awaitStall();
        Thread.sleep(500);
        doomed.process().destroyForcibly().waitFor();
        assertThat(toolkit().resolve("cuda_nvrtc")).doesNotExist();
        prefetch().succeeded();
        assertThat(mirror.archivesAsked()).contains("cuda_nvrtc bytes=500000-");
        assertWhole();
    }

    @Test
    void aSourceThatCannotBeReachedGivesWayToTheNext() throws IOException {
        Mirror gone = new Mirror(mirror.root);
        gone.close();
        child.with("WARPBAY_DOWNLOAD_SOURCES", gone + " , " + mirror.root);
        assertThat(prefetch().succeeded().err()).contains("Passed over a source", "cannot be reached");
        assertWhole();
    }

    @Test
    @Tag("full")
    void theProxyOfTheEnvironmentIsUsedUnlessTheHostIsExempt() throws IOException {
        try (Mirror behind = new Mirror(folder.resolve("empty"))) {
            child.with("WARPBAY_DOWNLOAD_SOURCES", behind)
                    .with("HTTP_PROXY", mirror)
                    .with("no_proxy", "localhost, 127.0.0.1");
            prefetch().endedWith("there is no");
            assertThat(mirror.requests).isEmpty();
            child.with("no_proxy", "7.0.0.1");
            prefetch().succeeded();
            assertThat(mirror.archivesAsked()).hasSize(3);
        }
    }

    @Test
    @Tag("full")
    void aFileThatWentMissingIsNamedOfflineAndReplacedOnline() throws IOException {
        prefetch().succeeded();
        Path file = toolkit().resolve("cuda_nvrtc/lib/libnvrtc.so.12");
        Files.delete(file);
        Child.Result verified = child.warpbay("cache", "verify");
        assertThat(verified.exit() + verified.out()).startsWith("1").contains(file + " is missing");
        child.with("WARPBAY_OFFLINE", "TRUE");
        prefetch().failedWith("warpbay.offline forbids", file + " is missing");
        child.with("WARPBAY_OFFLINE", false);
        assertThat(prefetch().succeeded().err()).contains("Replacing cuda_nvrtc");
        assertWhole();
    }

    @Test
    @Tag("full")
    void aGigabyteFitsThroughASmallHeap() throws IOException {
        try (RandomAccessFile large =
                new RandomAccessFile(folder.resolve("libcublas.so.12").toFile(), "rw")) {
            large.setLength(1L << 30);
        }
        assertThat(Files.size(Mirror.pack(
                        mirror.root,
                        "12.9.1",
                        "libcublas",
                        "linux-x86_64",
                        List.of(folder.resolve("libcublas.so.12")))))
                .isGreaterThan(1L << 30);
        child.option("-Xmx120m").option("-XX:TieredStopAtLevel=4");
        prefetch().succeeded();
        assertThat(toolkit().resolve("libcublas/lib/libcublas.so.12")).hasSize(1L << 30);
    }

    private Child.Result prefetch() {
        return child.warpbay("prefetch", "12.9");
    }

    private Path toolkit() {
        return folder.resolve("home/cache/v1/toolkits/linux-x86_64/12.9");
    }

    private void assertRefused(String... reasons) {
        prefetch().endedWith(reasons);
        assertThat(toolkit().resolve("cuda_nvrtc")).doesNotExist();
        mirror.fail(NVRTC, 0, null).fail("json", 0, null);
        prefetch().succeeded();
        assertWhole();
    }

    private void assertWhole() {
        assertThat(toolkit().toFile().list()).containsExactlyInAnyOrder("cuda_cudart", "cuda_nvrtc", "libcublas");
        assertThat(toolkit().resolve("cuda_nvrtc/lib/libnvrtc.so.12"))
                .hasSameBinaryContentAs(folder.resolve("libnvrtc.so.12"));
    }
}
