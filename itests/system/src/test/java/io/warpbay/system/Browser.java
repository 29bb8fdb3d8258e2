package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A headless Chromium that can reach only the loopback address. Without one, the test is skipped. */
final class Browser implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Process driver;
    private String base;

    Browser(Path folder) throws Exception {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(":"))
                        .anyMatch(each -> Files.isExecutable(Path.of(each, "chromedriver"))),
                "No Chromium");
        Path log = folder.resolve("chromedriver.log");
        driver = new ProcessBuilder("chromedriver", "--port=0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        base = "http://127.0.0.1:" + awaitText(log, "successfully on port (\\d+)") + "/session";
        List<String> options = List.of(
                "--headless",
                "--no-sandbox",
                "--disable-dev-shm-usage",
                "--disable-background-networking",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--window-size=1100,890",
                "--user-data-dir=" + folder.resolve("profile"));
        base += "/"
                + post(
                                "",
                                Map.of(
                                        "capabilities",
                                        Map.of("alwaysMatch", Map.of("goog:chromeOptions", Map.of("args", options)))))
                        .get("sessionId")
                        .asText();
        post("/timeouts", Map.of("implicit", 10_000));
    }

    /** Waits for a process to write something, and returns the pattern's group. */
    static String awaitText(Path file, String pattern) throws Exception {
        for (int attempt = 0; attempt < 600; attempt++) {
            Matcher found = Pattern.compile(pattern).matcher(Files.readString(file));
            if (found.find()) {
                return found.group(1);
            }
            Thread.sleep(100);
        }
        throw new AssertionError(Files.readString(file));
    }

    void open(String url) throws Exception {
        post("/url", Map.of("url", url));
    }

    String text(String xpath) throws Exception {
        return send(request(find(xpath) + "/text")).asText();
    }

    /** Presses a form's button, and waits for the page that follows. */
    void press(String xpath) throws Exception {
        evaluate("window.pressed = true");
        click(xpath);
        awaitNextPage();
    }

    /** The same with the Enter key. */
    void enter(String xpath) throws Exception {
        evaluate("window.pressed = true");
        type(xpath, "\uE007");
        awaitNextPage();
    }

    void click(String xpath) throws Exception {
        post(find(xpath) + "/click", Map.of());
    }

    void type(String xpath, String keys) throws Exception {
        post(find(xpath) + "/value", Map.of("text", keys));
    }

    void resize(int width) throws Exception {
        post("/window/rect", Map.of("width", width, "height", 890));
    }

    private void awaitNextPage() throws Exception {
        for (int attempt = 0;
                attempt < 600
                        && !evaluate("!window.pressed && document.readyState == 'complete'")
                                .asBoolean();
                attempt++) {
            Thread.sleep(100);
        }
    }

    JsonNode evaluate(String expression) throws Exception {
        return post("/execute/sync", Map.of("script", "return " + expression, "args", List.of()));
    }

    byte[] screenshot() throws Exception {
        return send(request("/screenshot")).binaryValue();
    }

    @Override
    public void close() throws IOException, InterruptedException {
        try {
            send(request("").DELETE());
        } finally {
            driver.destroy();
            driver.waitFor();
        }
    }

    private String find(String xpath) throws Exception {
        return "/element/"
                + post("/element", Map.of("using", "xpath", "value", xpath))
                        .elements()
                        .next()
                        .asText();
    }

    private JsonNode post(String path, Object body) throws Exception {
        return send(request(path).POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body))));
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(base + path));
    }

    private JsonNode send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return JSON.readTree(response.body()).get("value");
    }
}
