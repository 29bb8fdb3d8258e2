package io.warpbay.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.warpbay.standin.StandIn;
import io.warpbay.system.hosts.WebApplication;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Warpbay in servers as they are distributed, on the stand-in driver. */
@Tag("full")
class ServersTest {
    private static final Path TARGET = StandIn.checkout().resolve("itests/system/target");

    @TempDir
    Path folder;

    @Test
    void karafInstallsTheKarOfflineAndRunsTheCommands() throws Exception {
        unpack("apache-karaf");
        // No port is opened, and no repository is asked.
        edit("etc/org.apache.karaf.features.cfg", "(?m)^ *(ssh|management|instance|eventadmin)/.*\\R", "");
        edit(
                "etc/org.ops4j.pax.url.mvn.cfg",
                "\\z",
                "\norg.ops4j.pax.url.mvn.offline=true\norg.ops4j.pax.url.mvn.repositories=\n");
        edit("etc/custom.properties", "\\z", "\nkaraf.shutdown.port=-1\nkaraf.delay.console=true\n");

        String twelve = StandIn.toolkit(12).toString();
        String script = String.join(
                "\n",
                "kar:install " + copied(StandIn.checkout().resolve("features/target/warpbay-karaf.kar")),
                "feature:install warpbay",
                "feature:install warpbay-cublas",
                "feature:install warpbay-kernel",
                "bundle:install -s " + copied(HostsTest.HOSTS.resolve("warpbay-consumer.jar")),
                "warpbay:info",
                "log:set DEBUG io.warpbay.log",
                "warpbay:debug cublas on",
                "consumer:call",
                "warpbay:use --help",
                "warpbay:info | grep --color never Toolkit",
                "warpbay:use '" + twelve + "'",
                "consumer:call",
                "warpbay:suspend",
                "warpbay:memory",
                "warpbay:toolkits",
                "config:meta io.warpbay",
                "system:shutdown -f",
                "");
        Process karaf = command("bin/karaf").start();
        try {
            await(karaf, "output", "karaf.*@root");
            await(karaf, "data/log/karaf.log", "Done\\.");
            type(karaf, script);
            karaf.waitFor(1, TimeUnit.MINUTES);
        } finally {
            end(karaf);
        }
        assertThat(Files.readString(folder.resolve("output")).replaceAll("(?m)^.*@root.*\\R", ""))
                .containsSubsequence(
                        "Toolkit: CUDA 13.3",
                        "cublas, active",
                        "cuda:0 [",
                        "Swaps the toolkit until a restart",
                        "Toolkit: CUDA 13.3",
                        "Using CUDA 12.9",
                        "cuda:0 [",
                        "Only with warpbay.isolation=process",
                        "io.warpbay.consumer on cuda:0: 4096 bytes",
                        "* CUDA 12.9",
                        "warpbay.tenant.quota");
        // Karaf's layout escapes line breaks.
        assertThat(Files.readString(folder.resolve("data/log/karaf.log")))
                .containsPattern(
                        "(?s)DEBUG[^\\n]*\\| cublas +\\|[^\\n]*cublasGemm called:\\\\n +m: type=int.*Using CUDA 12.9.*INFO[^\\n]*\\| cublaslt +\\|[^\\n]*cublasLtMatmul: m=2");

        edit("etc/system.properties", "(?m)^karaf.local.roles.*", "karaf.local.roles = viewer");
        Process asViewer = command("bin/karaf").start();
        try {
            await(asViewer, "output", "karaf.*@root");
            for (int i = 0;
                    i < 60 && !Files.readString(folder.resolve("output")).contains("Toolkit: CUDA");
                    i++) {
                type(asViewer, "warpbay:info\n");
                Thread.sleep(1000);
            }
            type(asViewer, "warpbay:use '" + twelve + "'\nwarpbay:debug cudnn on\nwarpbay:debug\nwarpbay:toolkits\n");
            await(asViewer, "output", "\\* CUDA");
        } finally {
            end(asViewer);
        }
        assertThat(Files.readString(folder.resolve("output")).replaceAll("\\e\\[[\\d;]*m", ""))
                .containsSubsequence(
                        "Toolkit: CUDA 13.3",
                        "Command not found: warpbay:use",
                        "Insufficient credentials",
                        "cudnn: off",
                        "* CUDA 13.3");
        assertThat(folder.resolve("etc/jmx.acl.io.warpbay.Warpbay.cfg"))
                .content()
                .containsPattern("use ?= ?admin");
    }

    private static void type(Process shell, String lines) throws IOException {
        shell.getOutputStream().write(lines.getBytes(UTF_8));
        shell.getOutputStream().flush();
    }

    @Test
    void wildFlyRunsAWarWithWarpbayInside() throws Exception {
        assumeTrue(Files.exists(TARGET.resolve("servers/wildfly-dist.tar.gz")), "The profile wildfly is off");
        unpack("wildfly-dist");
        Path exploded = WebApplication.assemble(folder.resolve("application"), HostsTest.LIB, HostsTest.HOSTS);
        java.util.spi.ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(
                        System.out,
                        System.err,
                        "-cf",
                        folder.resolve("standalone/deployments/app.war").toString(),
                        "-C",
                        exploded.toString(),
                        ".");
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Process wildFly = command(
                        "bin/standalone.sh",
                        "-b",
                        "127.0.0.1",
                        "-Djboss.http.port=" + port,
                        "-Djboss.https.port=0",
                        "-Djboss.management.http.port=0")
                .start();
        try {
            await(wildFly, "output", "WFLYSRV002[56]");
            assertThat(Files.readString(folder.resolve("output"))).contains("Deployed \"app.war\"");
            assertThat(WebApplication.ask(port, "/app")).startsWith("cuda:0 [");
        } finally {
            end(wildFly);
        }
    }

    // Karaf reads no URL with a space, which the checkout's path may have.
    private String copied(Path file) throws IOException {
        return "file:" + Files.copy(file, folder.resolve(file.getFileName()));
    }

    private void await(Process server, String file, String pattern) throws Exception {
        for (int i = 0;
                i < 1200
                        && server.isAlive()
                        && !Pattern.compile(pattern)
                                .matcher(Files.readString(folder.resolve(file)))
                                .find();
                i++) {
            Thread.sleep(100);
        }
    }

    private void unpack(String name) throws Exception {
        assertThat(new ProcessBuilder(
                                "tar",
                                "xzf",
                                TARGET.resolve("servers/" + name + ".tar.gz").toString(),
                                "--strip-components=1")
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
    }

    private void edit(String file, String pattern, String replacement) throws IOException {
        Files.writeString(
                folder.resolve(file), Files.readString(folder.resolve(file)).replaceAll(pattern, replacement));
    }

    private ProcessBuilder command(String program, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of(folder.resolve(program).toString()), Stream.of(arguments))
                                .toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile());
        builder.environment()
                .putAll(Map.of(
                        "JAVA_HOME",
                        System.getProperty("java.home"),
                        "EXTRA_JAVA_OPTS",
                        "-Duser.home=" + folder,
                        "LD_LIBRARY_PATH",
                        StandIn.driver().toString(),
                        "WARPBAY_HOME",
                        Child.SHARED_HOME.toString(),
                        "WARPBAY_TOOLKIT_PATH",
                        StandIn.toolkit(13).toString()));
        return builder;
    }

    private static void end(Process server) throws InterruptedException {
        List<ProcessHandle> children = server.descendants().toList();
        children.forEach(ProcessHandle::destroyForcibly);
        server.destroyForcibly().waitFor();
        children.forEach(child -> child.onExit().join());
    }
}
