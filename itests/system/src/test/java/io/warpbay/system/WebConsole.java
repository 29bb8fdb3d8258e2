package io.warpbay.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;

/** Felix's web console in a process of its own, with a browser that has logged in. */
final class WebConsole implements AutoCloseable {
    final Browser browser;
    final String root;
    private final Child.Started host;
    private int jobs;

    WebConsole(Path folder, Child child) throws Exception {
        browser = new Browser(folder);
        host = child.option("-Dorg.apache.felix.http.host=127.0.0.1")
                .option("-Dorg.osgi.service.http.port=0")
                .startJava(
                        HostsTest.felix() + ":" + HostsTest.CLASSES,
                        "io.warpbay.system.hosts.ContainerHost",
                        "console",
                        0,
                        HostsTest.LIB,
                        HostsTest.HOSTS);
        root = Browser.awaitText(host.out(), "(http://127.0.0.1:\\d+/)\\s") + "system/console/";
        awaitPage();
        browser.open(root.replace("//", "//admin:admin@") + "warpbay");
        reload();
    }

    void awaitPage() throws Exception {
        for (int attempt = 0; status("warpbay", "admin:admin", null) != 200; attempt++) {
            assertThat(attempt).as(Files.readString(host.err())).isLessThan(300);
            Thread.sleep(100);
        }
    }

    void reload() throws Exception {
        browser.open(root + "warpbay");
    }

    /** Has the consumer bundle compute on the default device, and loads the page again. */
    void runJob() throws Exception {
        host.process().getOutputStream().write('\n');
        host.process().getOutputStream().flush();
        Browser.awaitText(host.out(), "(?s)(Job: .*){" + ++jobs + "}");
        reload();
    }

    /** Returns the style and the text of what the page begins with. */
    String firstLine() throws Exception {
        return browser.evaluate("document.querySelector('#warpbay > p').className")
                        .asText() + ": " + browser.text("//*[@id='warpbay']/p");
    }

    String text(String id) throws Exception {
        return browser.text("//*[@id='" + id + "']");
    }

    /** Asks outside the browser, with a form if that is not null. */
    int status(String path, String login, String form) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(root + path));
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

    @Override
    public void close() throws IOException, InterruptedException {
        try (browser) {
            host.process().destroyForcibly().waitFor();
        }
    }
}
