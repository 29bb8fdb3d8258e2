package io.warpbay.system;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.array.NDArray;
import io.warpbay.device.MemoryUsage;
import io.warpbay.device.OutOfDeviceMemoryException;
import io.warpbay.standin.StandIn;
import io.warpbay.standin.Trace;
import io.warpbay.system.hosts.WebApplication;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** JVMs that several applications share, or that are started in ways of their own. */
class SharedServersTest {
    private static final Path LIB = StandIn.checkout().resolve("hosts/cli/target/lib");

    @TempDir
    Path folder;

    @OnStandIn("WARPBAY_MEMORY_HARD_LIMIT=300MiB")
    void theHardLimitHoldsForAllWarpbaysTogether() {
        try (Running first = Running.start();
                Running second = Running.start()) {
            NDArray held = first.mebibytes(250);
            assertThatThrownBy(() -> second.mebibytes(51))
                    .isInstanceOf(OutOfDeviceMemoryException.class)
                    .hasMessageContaining("other applications in this JVM have " + (250 << 20));
            NDArray own = second.mebibytes(50);
            assertThat(second.scope().device().memory())
                    .extracting(MemoryUsage::usedBytes, MemoryUsage::cachedBytes)
                    .containsExactly(50L << 20, 0L);
            assertThat(Trace.soFar().lines())
                    .as("each pool keeps half")
                    .filteredOn(("cuMemPoolSetAttribute " + (150 << 20))::equals)
                    .hasSizeGreaterThan(1);

            // What the first has lost comes back for the second.
            Reference.reachabilityFence(held);
            held = null;
            second.mebibytes(250).close();
            own.close();
        }
    }

    @Test
    @Tag("full")
    void aTenantIsNamedByItsWar() throws IOException {
        Path war = WebApplication.assemble(folder.resolve("search"), HostsTest.LIB, HostsTest.HOSTS);
        Path program = Files.writeString(folder.resolve("Tenant.java"), """
                import io.warpbay.array.*;
                import io.warpbay.embed.Warpbay;
                public class Tenant {
                  public static void main(String[] args) {
                    try (Warpbay warpbay = Warpbay.start(); Scope scope = warpbay.service(ArrayService.class).openScope()) {
                      scope.empty(DType.UINT8, 2000);
                    }
                  }
                }""");
        Child child = new Child(folder).onCpu().with("WARPBAY_TENANT_QUOTA_SEARCH", "1kB");
        assertThat(child.java(war + "/WEB-INF/lib/*", program.toString()).err())
                .contains("The tenant search has 0 bytes, and a quota of 1000");
        child.java(LIB + "/*", program.toString()).succeeded();
        assertThat(child.with("WARPBAY_TENANT_NAME", "Search")
                        .java(LIB + "/*", program.toString())
                        .err())
                .contains("The tenant search has");
    }

    @ParameterizedTest
    @CsvSource({"fa, IR", "ar, EG", "tr, TR"})
    @Tag("full")
    void itStartsAndCompilesInAnyLocale(String language, String country) {
        new Child(folder)
                .onStandIn(13)
                .with("WARPBAY_HOME", folder.resolve("home"))
                .option("-Duser.language=" + language)
                .option("-Duser.country=" + country)
                .test(this, "work");
    }

    void work() {
        try (Running running = Running.start()) {
            running.work();
            running.scope()
                    .arange(5000)
                    .multiply(0.5)
                    .sort()
                    .cumulativeSum(0)
                    .sum()
                    .eval();
        }
    }

    @Test
    void aUserWithNoEntryInPasswdGetsTheHomeOfTheEnvironment() throws IOException {
        Path home = Files.createDirectory(folder.resolve("own"));
        new Child(folder)
                .onStandIn(13)
                .with("WARPBAY_HOME", "")
                .with("HOME", home)
                .option("-Duser.home=?")
                .option("-Duser.name=?")
                .warpbay("info")
                .succeeded();
        assertThat(home.resolve(".warpbay/cache/v1/native")).isDirectory();
        assertThat(folder.resolve("?")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "WARPBAY_HOME=$e $0 -cp \"$1\"",
        "$0 -Duser.home=$e -cp \"$1\"",
        "$0 -Djava.io.tmpdir=$e -cp \"$1\"",
        "cd $e && $0 -cp \"$1\""
    })
    @Tag("full")
    void aPathThatTheLocaleCannotSpellNamesTheLocale(String start) {
        String script =
                "e=$PWD/$(printf 'caf\\303\\251') && mkdir $e && set -f && " + start + " io.warpbay.cli.Main demo";
        new Child(folder)
                .onStandIn(13)
                .with("WARPBAY_HOME", "")
                .with("LC_ALL", "POSIX")
                .with("PATH", "/usr/bin:/bin")
                .run(
                        "sh",
                        "-c",
                        script,
                        Path.of(System.getProperty("java.home"), "bin/java"),
                        LIB + "/../warpbay-cli.jar:" + LIB + "/*")
                .endedWith("the locale's encoding", "LC_ALL=C.UTF-8");
    }

    @Test
    void itStartsOnTheModulePath() throws IOException {
        Path sources = Files.createDirectories(folder.resolve("app/app"));
        Files.writeString(sources.resolveSibling("module-info.java"), "module app { requires io.warpbay.embed; }");
        Files.writeString(sources.resolve("Main.java"), """
                package app;
                import io.warpbay.array.*;
                import io.warpbay.embed.Warpbay;
                public class Main {
                  public static void main(String[] args) {
                    try (Warpbay warpbay = Warpbay.start(); Scope scope = warpbay.service(ArrayService.class).openScope()) {
                      scope.arange(5).sum().eval();
                      System.out.println(scope.device().id() + " " + (warpbay.service(io.warpbay.blas.Blas.class) != null));
                    }
                  }
                }""");
        String modules = Stream.of(
                        "warpbay-api",
                        "warpbay-embed",
                        "warpbay-embed-cublas",
                        "org.apache.felix.framework",
                        "slf4j-api",
                        "slf4j-simple")
                .map(name -> LIB.resolve(name + ".jar").toString())
                .collect(joining(":"));
        Path bin = Path.of(System.getProperty("java.home"), "bin");
        Child child = new Child(folder).onStandIn(13);
        child.run(bin.resolve("javac"), "-p", modules, "-d", "out", "app/module-info.java", "app/app/Main.java")
                .succeeded();
        assertThat(child.run(bin.resolve("java"), "-p", modules + ":out", "-m", "app/app.Main")
                        .succeeded()
                        .out())
                .isEqualTo("cuda:0 true\n");
    }
}
