package io.warpbay.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.standin.StandIn;
import java.io.File;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebConsoleTest {
    private static final String ODD_NAME = "<i id='odd'>cuda-12.9 & ${appRoot}";

    @Test
    void anOperatorSwapsAndSwitchesLogsBehindTheLogin(@TempDir Path folder) throws Exception {
        String toolkits = linked(13, folder.resolve("cuda-13.3")) + ":" + linked(12, folder.resolve(ODD_NAME));
        try (Browser browser = new Browser(folder)) {
            Child.Started host = new Child(folder)
                    .with("LD_LIBRARY_PATH", StandIn.driver() + ":" + toolkits)
                    .with("WARPBAY_TOOLKIT_SOURCE", "local")
                    .option("-Dorg.apache.felix.http.host=127.0.0.1")
                    .option("-Dorg.osgi.service.http.port=0")
                    .startJava(
                            HostsTest.felix() + ":" + HostsTest.CLASSES,
                            "io.warpbay.system.hosts.ContainerHost",
                            "console",
                            300,
                            HostsTest.LIB,
                            HostsTest.HOSTS);
            try {
                // The fifth line, so that the chart has some history.
                String page =
                        Browser.awaitText(host.out(), "(?:(http://127.0.0.1:\\d+/)\\s+){5}") + "system/console/warpbay";
                assertThat(status(page, "", null)).isEqualTo(401);
                assertThat(status(page, "", "on=cublas")).isEqualTo(401);
                assertThat(status(page, "admin:admin", "on=cublas")).isEqualTo(403);
                assertThat(status(page, "admin:admin", "on=cublas&token=guess")).isEqualTo(403);
                assertThat(status(page + "?on=cublas", "admin:admin", null)).isEqualTo(200);

                browser.open(page.replace("//", "//admin:admin@"));
                browser.open(page);
                assertThat(browser.text("//*[@id='devices']")).contains("cuda:0", "9.0");
                assertThat(browser.text("//*[@id='tenants']")).contains("io.warpbay.consumer on cuda:0");
                assertThat(browser.text("//*[@id='libraries']")).contains("cublas active");
                assertThat(browser.text("//*[@id='toolkits']")).contains(ODD_NAME);
                assertThat(browser.evaluate("document.getElementById('odd')").isNull())
                        .isTrue();

                browser.press("//button[.='cublas: off']");
                assertThat(browser.text("//*[@id='logs']")).contains("cublas: on", "core: off");
                browser.press("//tr[contains(., 'odd')]//button[.='Swap']");
                assertThat(browser.text("//*[@id='warpbay']/p")).contains("Using CUDA 12.9", ODD_NAME);

                // The manual's picture, with plain names for the folders.
                browser.evaluate(
                        "[...document.querySelectorAll('#warpbay td, #warpbay > p')].filter(each => !each.children.length).forEach(each => each.textContent = each.textContent.replace(/ in .*(cuda-[0-9.]+)[^(]*/, ' in /opt/$1 '))");
                Files.write(HostsTest.HOSTS.resolveSibling("web-console.png"), browser.screenshot());
            } catch (AssertionError e) {
                throw new AssertionError(Files.readString(host.err()), e);
            } finally {
                host.process().destroyForcibly().waitFor();
            }
        }
    }

    private static Path linked(int major, Path toolkit) throws Exception {
        Files.createDirectory(toolkit);
        for (File library : StandIn.toolkit(major).toFile().listFiles()) {
            Files.createSymbolicLink(toolkit.resolve(library.getName()), library.toPath());
        }
        return toolkit;
    }

    private static int status(String url, String login, String form) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url));
        if (!login.isEmpty()) {
            request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
        }
        if (form != null) {
            request.header("Content-Type", "application/x-www-form-urlencoded")
                    .POST(HttpRequest.BodyPublishers.ofString(form));
        }
        return HttpClient.newHttpClient()
                .send(request.build(), HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }
}
