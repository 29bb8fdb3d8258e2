package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.standin.StandIn;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebConsoleTest {
    private static final String ODD_NAME = "<i id='odd'>cuda-12.9 & ${appRoot}" + "_a_long_name".repeat(12);

    @TempDir
    Path folder;

    @Test
    void anOperatorSwapsThereAndBackAndSwitchesLogsBehindTheLogin() throws Exception {
        try (WebConsole console = new WebConsole(folder, withTwoToolkits())) {
            Browser browser = console.browser;
            assertThat(console.status("warpbay", "", null)).isEqualTo(401);
            assertThat(console.status("warpbay", "", "on=cublas")).isEqualTo(401);
            assertThat(console.status("warpbay", "admin:admin", "on=cublas")).isEqualTo(302);
            assertThat(console.status("warpbay", "admin:admin", "on=cublas&token=guess"))
                    .isEqualTo(302);
            assertThat(console.status("warpbay?on=cublas", "admin:admin", null)).isEqualTo(200);

            console.runJob();
            assertThat(console.text("logs")).contains("cublas: off");
            assertThat(console.text("devices")).contains("cuda:0", "9.0");
            assertThat(console.text("tenants")).contains("io.warpbay.consumer on cuda:0");
            assertThat(console.text("libraries")).contains("cublas active");
            assertThat(console.text("toolkits")).contains(ODD_NAME);
            assertThat(browser.evaluate("document.getElementById('odd')").isNull())
                    .isTrue();

            browser.enter("//button[.='cublas: off']");
            assertThat(console.text("logs")).contains("cublas: on", "core: off");
            assertThat(browser.evaluate("document.activeElement.textContent").asText())
                    .isEqualTo("cublas: on");

            browser.press("//tr[contains(td[1], 'odd')]//button[.='Swap']");
            assertThat(console.firstLine()).startsWith("fine: Using CUDA 12.9").contains(ODD_NAME);
            browser.press("//tr[contains(td[1], 'cuda-13.3')]//button[.='Swap']");
            assertThat(console.firstLine()).contains("Using CUDA 13.3");
            assertThat(console.text("warpbay")).contains("An operator's swap");
            browser.press("//button[.='Let Warpbay choose']");
            assertThat(console.text("warpbay")).contains("Using CUDA 13.3").doesNotContain("An operator's swap");

            for (int width : new int[] {800, 600}) {
                browser.resize(width);
                assertThat(browser.evaluate(
                                        "Math.max(...[...document.querySelectorAll('#warpbay *')].map(each => each.getBoundingClientRect().right))")
                                .asInt())
                        .isBetween(width / 2, width);
            }
            // The manual's picture, with plain names for the folders.
            browser.resize(1100);
            browser.evaluate(
                    "[...document.querySelectorAll('#warpbay td, #warpbay > p')].filter(each => !each.children.length).forEach(each => each.textContent = each.textContent.replace(/ in .*(cuda-[0-9.]+)[^(]*/, ' in /opt/$1 '))");
            Files.write(HostsTest.HOSTS.resolveSibling("web-console.png"), browser.screenshot());
        }
    }

    @Test
    @Tag("full")
    void aRefusedSwapAndAnOldPageEachGiveOneMessage() throws Exception {
        try (WebConsole console = new WebConsole(folder, withTwoToolkits())) {
            Files.move(folder.resolve(ODD_NAME), folder.resolve("gone"));
            console.browser.press("//tr[contains(td[1], 'odd')]//button[.='Swap']");
            assertThat(console.firstLine())
                    .startsWith("warning: The swap failed")
                    .contains("It is no folder.");
            assertThat(console.text("warpbay"))
                    .containsOnlyOnce("The swap failed")
                    .doesNotContain("warpbay.toolkit.path");
            assertThat(console.text("toolkits")).contains("cuda-13.3").doesNotContain("odd");

            for (String action : List.of("stop", "start")) {
                assertThat(console.status("bundles/io.warpbay.webconsole", "admin:admin", "action=" + action))
                        .isEqualTo(200);
            }
            console.awaitPage();
            console.browser.press("//button[.='cublas: off']");
            assertThat(console.firstLine()).startsWith("alarm: Nothing was changed");
            assertThat(console.text("logs")).contains("cublas: off");
            console.reload();
            assertThat(console.text("warpbay")).doesNotContain("Nothing was changed");
        }
    }

    @Test
    @Tag("full")
    void aFailedGpuIsAnAlarmAndStaysInTheTable() throws Exception {
        Child child = new Child(folder)
                .onStandIn(13)
                .with("STAND_IN_GPUS", "9.0:1024 9.0:1024 9.0:1024 9.0:1024")
                .with("STAND_IN_FAILURES", "cuLaunchKernelEx 700 1 1");
        try (WebConsole console = new WebConsole(folder, child)) {
            console.runJob();
            assertThat(console.firstLine()).startsWith("alarm: ").contains("cuda:0 has failed", "700");
            assertThat(console.browser.text("//*[@id='devices']//tr[@class='alarm']"))
                    .contains("cuda:0", "failed");
            assertThat(console.text("devices")).containsOnlyOnce("cuda:0").contains("cuda:3");
            assertThat(console.text("libraries"))
                    .contains("It serves cuda:1, cuda:2, cuda:3. Not cuda:0: It has failed.");
        }
    }

    @Test
    @Tag("full")
    void aMachineWithoutAGpuSaysSoFirst() throws Exception {
        try (WebConsole console = new WebConsole(
                folder,
                new Child(folder).with("LD_LIBRARY_PATH", StandIn.driver()).with("STAND_IN_GPUS", ""))) {
            assertThat(console.firstLine()).startsWith("warning: ").contains("GPU");
            assertThat(console.text("devices")).contains("cpu").doesNotContain("cuda");
            assertThat(console.text("warpbay")).doesNotContain("Swap", "Let Warpbay choose");
        }
    }

    @Test
    @Tag("full")
    void theConfigurationScreenHasNamedFieldsAndCapsOneTenant() throws Exception {
        try (WebConsole console = new WebConsole(folder, new Child(folder).onStandIn(13))) {
            console.runJob();
            console.browser.open(console.root + "configMgr/io.warpbay");
            console.browser.type(
                    "//tr[td[.='Quotas of single tenants']]//*[@name='warpbay.tenant.quotas']",
                    "io.warpbay.consumer=1KiB");
            assertThat(console.text("editor"))
                    .contains("Default device", "Hard memory limit")
                    .doesNotContain("null");
            console.browser.press("//button[normalize-space()='Save']");

            for (int attempt = 0; attempt < 100; attempt++) {
                console.reload();
                if (console.text("tenants").contains("exceeded")) {
                    break;
                }
            }
            assertThat(console.text("tenants")).contains("io.warpbay.consumer on cuda:0 4.0 KiB", "1.0 KiB, exceeded");
        }
    }

    @Test
    @Tag("full")
    void offlineTheUsableToolkitsStandOutAndSuspendingIsAnAlarm() throws Exception {
        Child child = withTwoToolkits()
                .with("WARPBAY_TOOLKIT_SOURCE", "auto")
                .with("WARPBAY_OFFLINE", true)
                .with("WARPBAY_ISOLATION", "process");
        try (WebConsole console = new WebConsole(folder, child)) {
            assertThat(console.text("warpbay"))
                    .contains("cuda-13.3", "that cannot be used here")
                    .doesNotContain("(artifact)");

            console.runJob();
            console.browser.press("//button[.='Suspend']");
            assertThat(console.firstLine()).startsWith("alarm: The GPUs are suspended");
            console.browser.press("//button[.='Resume']");
            assertThat(console.firstLine()).startsWith("fine: Using");
            assertThat(console.text("worker")).contains("It is running");
        }
    }

    private Child withTwoToolkits() throws Exception {
        String toolkits = linked(13, folder.resolve("cuda-13.3")) + ":" + linked(12, folder.resolve(ODD_NAME));
        return new Child(folder)
                .with("LD_LIBRARY_PATH", StandIn.driver() + ":" + toolkits)
                .with("WARPBAY_TOOLKIT_SOURCE", "local");
    }

    private static Path linked(int major, Path toolkit) throws Exception {
        Files.createDirectory(toolkit);
        for (File library : StandIn.toolkit(major).toFile().listFiles()) {
            Files.createSymbolicLink(toolkit.resolve(library.getName()), library.toPath());
        }
        return toolkit;
    }
}
