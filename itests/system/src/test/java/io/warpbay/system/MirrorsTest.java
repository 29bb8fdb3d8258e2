package io.warpbay.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.warpbay.standin.StandIn;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.zip.GZIPOutputStream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mirrors and proxies as companies run them. */
class MirrorsTest {
    private static final String PASSWORD = "s3cr@t/pw";
    private static final String LOGIN = "me:s3cr%40t%2Fpw@";
    private static final String BASIC =
            "Basic " + Base64.getEncoder().encodeToString(("me:" + PASSWORD).getBytes(UTF_8));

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

    @ParameterizedTest
    @CsvSource({"301", "308"})
    @Tag("full")
    void aRedirectToHttpsIsFollowed(int status) throws Exception {
        Path keys = folder.resolve("keys.p12");
        child.run(
                        Path.of(System.getProperty("java.home"), "bin/keytool"),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        keys,
                        "-storepass",
                        "changeit")
                .succeeded();
        KeyManagerFactory managers = KeyManagerFactory.getInstance("PKIX");
        managers.init(KeyStore.getInstance(keys.toFile(), "changeit".toCharArray()), "changeit".toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(managers.getKeyManagers(), null, null);
        HttpsServer server = HttpsServer.create();
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        try (Mirror secure = new Mirror(mirror.root, server)) {
            mirror.fail("", 999, redirect(status, secure.toString()));
            child.option("-Djavax.net.ssl.trustStore=" + keys).option("-Djavax.net.ssl.trustStorePassword=changeit");
            assertFetched();
        }
    }

    @Test
    void a403ForWhatIsAbsentAndCompressionUnaskedDoNoHarm() {
        mirror.fail("", 999, exchange -> {
            Path file = mirror.root.resolve(exchange.getRequestURI().getPath().substring(1));
            if (!Files.exists(file)) {
                exchange.sendResponseHeaders(403, -1);
                return;
            }
            exchange.getResponseHeaders().set("Content-Encoding", "gzip");
            exchange.sendResponseHeaders(200, 0);
            try (OutputStream out = new GZIPOutputStream(exchange.getResponseBody())) {
                Files.copy(file, out);
            }
        });
        assertFetched();
    }

    @Test
    void aLoginIsSentToTheMirrorAloneAndShownNowhere() throws IOException {
        try (Mirror storage = new Mirror(mirror.root)) {
            mirror.requireLogin("Authorization", BASIC, 403)
                    .fail("xz", 99, redirect(302, storage.toString().replace("127.0.0.1", "localhost")));
            child.with("WARPBAY_DOWNLOAD_SOURCES", mirror.toString().replace("//", "//" + LOGIN));
            Child.Result fetched =
                    child.warpbay("--verbose", "prefetch", "12.9").succeeded();
            assertThat(storage.archivesAsked()).hasSize(3);
            assertThat(storage.logins).isEmpty();

            // The components are noise, and those of other releases absent, so this shows failures too.
            Child.Result info = child.warpbay("info", "--json");
            assertThat(info.out()).contains("http://***@127.0.0.1");
            String receipt = Files.readString(toolkit().resolve("libcublas/.receipt"));
            assertThat(fetched + " " + info + child.warpbay("--verbose", "demo") + receipt)
                    .doesNotContain("s3cr", BASIC.substring(6));
            assertThat(receipt).contains(" .release-12.9.1");
        }
    }

    @Test
    void aWrongLoginIsNamedAfterFewRequests() {
        mirror.requireLogin("Authorization", BASIC, 401);
        child.warpbay("demo").endedWith("status 401, so it needs a login");
        child.with("WARPBAY_DOWNLOAD_SOURCES", mirror.toString().replace("//", "//me:wrong@"))
                .warpbay("demo")
                .endedWith("the login is wrong");
        assertThat(mirror.requests).hasSizeLessThan(6);
    }

    @Test
    void mavensServerAndProxyServeAMirror() throws IOException {
        try (Mirror behind = new Mirror(folder.resolve("empty"))) {
            mirror.requireLogin("Proxy-Authorization", BASIC, 407);
            Files.writeString(Files.createDirectory(folder.resolve(".m2")).resolve("settings.xml"), """
                    <settings>
                      <servers><server><id>corp</id><username>builder</username><password>${env.MIRROR_PASSWORD}</password></server></servers>
                      <proxies><proxy><host>127.0.0.1</host><port>%d</port><username>me</username><password>%s</password></proxy></proxies>
                    </settings>""".formatted(
                            URI.create(mirror.toString()).getPort(), PASSWORD));
            child.with("MIRROR_PASSWORD", "pw").with("WARPBAY_DOWNLOAD_SOURCES", "other::" + behind);
            child.warpbay("prefetch", "12.9").endedWith("Maven's settings have no server 'other'");
            child.with("WARPBAY_DOWNLOAD_SOURCES", "corp::" + behind);
            assertFetched();
            assertThat(mirror.logins)
                    .containsOnly("Basic " + Base64.getEncoder().encodeToString("builder:pw".getBytes(UTF_8)));
            assertThat(behind.requests).isEmpty();
        }
    }

    @Test
    void aFailureNamesTheWayThatWasTaken() throws IOException {
        Mirror gone = new Mirror(mirror.root);
        gone.close();
        child.with("WARPBAY_DOWNLOAD_SOURCES", gone)
                .warpbay("demo")
                .endedWith("From " + gone + "/, with no proxy: it cannot be reached", "refused");
        Child.Result proxied = child.with("WARPBAY_DOWNLOAD_SOURCES", mirror)
                .with("http_proxy", gone.toString().replace("//", "//" + LOGIN))
                .warpbay("demo");
        proxied.endedWith("From " + mirror + "/, through the proxy "
                + URI.create(gone.toString()).getAuthority() + " from the variable http_proxy: it cannot be reached");
        assertThat(proxied.err()).doesNotContain("s3cr");
    }

    @Test
    @Tag("full")
    void aDamagedFileIsNamedWhereNothingCanBeFetched() throws IOException {
        assertFetched();
        Path file = Files.writeString(toolkit().resolve("cuda_nvrtc/lib/libnvrtc.so.12"), "cut");
        mirror.close();
        child.warpbay("demo").endedWith("damaged: " + file + " has changed");
        child.with("WARPBAY_OFFLINE", true).warpbay("demo").endedWith("damaged: " + file + " has changed");
    }

    @Test
    void aCacheWithoutLocksIsNamed() throws IOException {
        Child.Result result = child.preloading(StandIn.withoutLocks())
                .with("WARPBAY_TOOLKIT_VERSION", "12.9")
                .warpbay("demo");
        result.endedWith(toolkit().resolveSibling("locks") + ": its file system gives no locks", "set warpbay.home");
        assertThat(result.err()).doesNotContain("mirror");
    }

    private static HttpHandler redirect(int status, String root) {
        return exchange -> {
            exchange.getResponseHeaders()
                    .set("Location", root + exchange.getRequestURI().getPath());
            exchange.sendResponseHeaders(status, -1);
        };
    }

    private void assertFetched() {
        child.warpbay("prefetch", "12.9").succeeded();
        assertThat(toolkit().resolve("cuda_nvrtc/lib/libnvrtc.so.12"))
                .hasSameBinaryContentAs(folder.resolve("libnvrtc.so.12"));
    }

    private Path toolkit() {
        return folder.resolve("home/cache/v1/toolkits/linux-x86_64/12.9");
    }
}
