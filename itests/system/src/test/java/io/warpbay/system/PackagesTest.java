package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;

import aQute.bnd.osgi.repository.XMLResourceParser;
import aQute.bnd.osgi.resource.ResourceUtils;
import io.warpbay.standin.StandIn;
import io.warpbay.system.hosts.PoissonHost;
import io.warpbay.system.hosts.SearchHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.osgi.resource.Resource;

/** Uses what the build packs, as its users would. */
class PackagesTest {
    private static final String VERSION = System.getProperty("version");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "shaded.jar, false",
        "shaded.jar, true",
        "warpbay-packaged-%s-boot.jar, false",
        "warpbay-packaged-%s-boot.jar, true"
    })
    @Tag("full")
    void itStartsFromInsideAnotherJarWithoutAWarning(String name, boolean java25) throws IOException {
        Path jar = Files.copy(
                built("itests/packaged/target/" + name),
                Files.createDirectory(folder.resolve("a b")).resolve("app.jar"));
        Child child = (java25 ? new Child(folder).onJava25() : new Child(folder))
                .option("-Dorg.slf4j.simpleLogger.defaultLogLevel=warn");

        Child.Result onGpu = child.onStandIn(13).jar(jar).succeeded();
        assertThat(onGpu.out()).startsWith("cuda:0\ncublas true\n");
        assertThat(onGpu.err()).isEmpty();
        assertThat(child.trace().faults()).isEmpty();

        Child.Result onCpu = child.onCpu().jar(jar).succeeded();
        assertThat(onCpu.out()).isEqualTo("cpu\ncublas false\n[14, 20, 30, 44]\n10.0\n");
        assertThat(onCpu.err()).isEmpty();
    }

    @Test
    @Tag("full")
    void theDistributionRunsThroughALinkAndCompletesCommands() throws IOException {
        Path home = Files.createDirectory(folder.resolve("my tools"));
        Child child = new Child(folder)
                .onCpu()
                .with("PATH", System.getenv("PATH"))
                .with("JAVA_HOME", System.getProperty("java.home"));
        child.run("tar", "-xzf", built("distribution/target/warpbay-%s.tar.gz"), "-C", home, "--strip-components=1")
                .succeeded();
        Path link = Files.createSymbolicLink(folder.resolve("warpbay"), home.resolve("bin/warpbay"));

        assertThat(child.run(link, "demo").succeeded().out()).contains("Inertia: 1167859.38\n");
        assertThat(child.run(
                                link,
                                "run",
                                StandIn.checkout()
                                        .resolve("examples/plain/src/main/java/io/warpbay/examples/OptionPricer.java"))
                        .succeeded()
                        .out())
                .matches("6\\.1[3-8]\\d \\+- 0\\.009 on CPU.*\n");
        assertThat(child.run(
                                "bash",
                                "-c",
                                "source \"$0\"; COMP_WORDS=(warpbay pre); COMP_LINE='warpbay pre'; COMP_CWORD=1; _complete_warpbay; echo $COMPREPLY",
                                home.resolve("completion/warpbay.bash"))
                        .out())
                .isEqualTo("prefetch\n");
        assertThat(Files.readString(home.resolve("bin/warpbay.cmd"))).startsWith("@echo off\r\n");
        child.with("JAVA_HOME", folder).run(link, "info").failedWith("JAVA_HOME");
    }

    @Test
    void theIndexListsEachBundleWithItsChecksumAndAllThatItNeedsOfWarpbay() throws Exception {
        Path index = built("features/target/repository/index.xml");
        List<Resource> bundles = XMLResourceParser.getResources(index.toFile());
        assertThat(Files.readString(index)).doesNotContain("file:", "increment=");
        assertThat(bundles)
                .extracting(ResourceUtils::getIdentity)
                .contains("io.warpbay.api", "io.warpbay.cudnn", "org.apache.felix.scr");
        for (Resource bundle : bundles) {
            ResourceUtils.ContentCapability content = ResourceUtils.getContentCapability(bundle);
            assertThat(HexFormat.of()
                            .formatHex(MessageDigest.getInstance("SHA-256")
                                    .digest(Files.readAllBytes(Path.of(content.url())))))
                    .isEqualToIgnoringCase(content.osgi_content());
            assertThat(bundle.getRequirements("osgi.wiring.package"))
                    .filteredOn(need -> need.getDirectives().get("filter").contains("=io.warpbay"))
                    .allMatch(need -> bundles.stream().anyMatch(other -> ResourceUtils.matches(need, other)));
        }
    }

    @Test
    @Tag("full")
    void theExampleServletAnswersConcurrentRequests() {
        Path hosts = built("itests/system/target/hosts");
        assertThat(new Child(folder)
                        .onCpu()
                        .java(
                                hosts.resolve("tomcat-embed-core.jar") + ":"
                                        + hosts.resolve("tomcat-annotations-api.jar") + ":"
                                        + built("itests/system/target/test-classes"),
                                SearchHost.class.getName(),
                                built("examples/servlet/target/search.war"),
                                built("itests/system/target/minilm"))
                        .succeeded()
                        .out())
                .contains("48 answers are right");
    }

    /** Each start copies them out, and inflating them would take a sixth of its time. */
    @Test
    void nestedBundlesAreNotCompressedTwice() throws IOException {
        try (ZipFile jar =
                new ZipFile(built("hosts/cli/target/lib/warpbay-embed.jar").toString())) {
            assertThat(jar.stream().filter(entry -> entry.getName().endsWith(".jar")))
                    .isNotEmpty()
                    .allMatch(entry -> entry.getMethod() == ZipEntry.STORED);
        }
    }

    @Test
    void theExampleBundleSolvesWithoutAGpu() {
        Path lib = built("hosts/cli/target/lib");
        assertThat(new Child(folder)
                        .onCpu()
                        .java(
                                lib.resolve("org.apache.felix.framework.jar") + ":" + lib.resolve("slf4j-api.jar") + ":"
                                        + built("itests/system/target/test-classes"),
                                PoissonHost.class.getName(),
                                63,
                                lib,
                                built("itests/system/target/hosts"))
                        .succeeded()
                        .out())
                .startsWith("peak 0.07365")
                .endsWith("on cpu\n");
    }

    private static Path built(String name) {
        return StandIn.checkout().resolve(name.formatted(VERSION));
    }
}
