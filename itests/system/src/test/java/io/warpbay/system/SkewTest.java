package io.warpbay.system;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.standin.StandIn;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An installation with one part that is of another version or damaged must work, or be refused by name. */
class SkewTest {
    private static final Path OLD = HostsTest.HOSTS.resolveSibling("old");
    private static final String VERSION = "\\d+\\.\\d+\\.\\d+";

    private final Map<String, Path> jars = new LinkedHashMap<>();

    @TempDir
    Path folder;

    @BeforeEach
    void listTheJars() {
        Stream.of(HostsTest.LIB.toFile().listFiles()).sorted().forEach(jar -> jars.put(jar.getName(), jar.toPath()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anApiThatLacksAClassIsRefusedWhateverVersionItClaims(boolean older) throws IOException {
        Path api = own("warpbay-api.jar");
        try (FileSystem jar = FileSystems.newFileSystem(api)) {
            Files.delete(jar.getPath("io/warpbay/array/FftOptions.class"));
            rewrite(
                    jar.getPath("META-INF/maven/io.warpbay/warpbay-api/pom.properties"),
                    text -> older ? "version=0.0.1" : text);
        }
        assertThat(refusal(onCpu()))
                .contains(
                        api + " is warpbay-api " + (older ? "0.0.1" : ""), "FftOptions", "one version", "get it again")
                .containsPattern("not that of " + VERSION);
    }

    @Test
    void aLibrarysModuleOfAnotherVersionIsRefused() throws IOException {
        Path carrier = own("warpbay-embed-cufft.jar");
        try (FileSystem outer = FileSystems.newFileSystem(carrier);
                Stream<Path> files = Files.walk(outer.getPath("/"));
                FileSystem bundle = FileSystems.newFileSystem(files.filter(file -> file.endsWith("warpbay-cufft.jar"))
                        .findFirst()
                        .orElseThrow())) {
            rewrite(
                    bundle.getPath("META-INF/MANIFEST.MF"),
                    text -> text.replaceFirst("Bundle-Version: \\S+", "Bundle-Version: 9.8.7"));
        }
        assertThat(refusal(onCpu()))
                .contains(carrier + " has io.warpbay.cufft 9.8.7", "one version")
                .containsPattern("needs " + VERSION);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"warpbay-api.jar", "warpbay-embed-cublas.jar", "org.apache.felix.framework.jar", "slf4j-api.jar"
            })
    void aTruncatedJarIsNamed(String name) throws IOException {
        rewrite(own(name), bytes -> bytes.substring(0, bytes.length() / 2));
        assertThat(refusal(onCpu()))
                .contains(jars.get(name) + " is damaged", "get it again")
                .containsPattern("Warpbay " + VERSION);
    }

    @ParameterizedTest
    @ValueSource(strings = {"warpbay-api.jar", "warpbay-embed.jar", "warpbay-embed-cublas.jar"})
    void aJarWithAHoleIsNamed(String name) throws IOException {
        rewrite(
                own(name),
                bytes -> new StringBuilder(bytes)
                        .replace(bytes.length() / 2, bytes.length() / 2 + 300, "x".repeat(300))
                        .toString());
        assertThat(refusal(onCpu())).contains(jars.get(name) + " is damaged", "get it again");
    }

    @Test
    void anOldFelixIsRefused() {
        jars.put("org.apache.felix.framework.jar", OLD.resolve("org.apache.felix.framework.jar"));
        assertThat(refusal(onCpu()))
                .contains(OLD + "/org.apache.felix.framework.jar is Felix 6.0.5", "needs 7 or newer", "Upgrade");
    }

    @Test
    void anOldSlf4jWorks() {
        Stream.of("slf4j-api.jar", "slf4j-simple.jar").forEach(name -> jars.put(name, OLD.resolve(name)));
        Child child = new Child(folder)
                .onStandIn(13)
                .with("WARPBAY_DEBUG", "all")
                .option("-Dorg.slf4j.simpleLogger.log.io.warpbay.log=debug");
        assertThat(run(child).succeeded().err()).contains("function cublasGemm called");
    }

    @Test
    void theHostsOwnJavaCppAndJnaAreNeverTouched() throws IOException {
        for (String name : List.of(
                "org.bytedeco.javacpp.Loader",
                "org.bytedeco.javacpp.Pointer",
                "com.sun.jna.Native",
                "com.sun.jna.Pointer")) {
            Path source = Files.writeString(
                    folder.resolve(name.replaceAll(".*\\.", "") + ".java"),
                    name.replaceAll("(.*)\\.(.*)", "package $1; public class $2 { static { System.exit(9); } }"));
            assertThat(ToolProvider.getSystemJavaCompiler()
                            .run(
                                    null,
                                    null,
                                    null,
                                    "-d",
                                    folder.resolve("foreign").toString(),
                                    source.toString()))
                    .isZero();
        }
        jars.put("warpbay-api.jar", Path.of(folder.resolve("foreign") + ":" + jars.get("warpbay-api.jar")));
        Child child = new Child(folder).onStandIn(13);
        run(child).succeeded();
        assertThat(child.trace().count("cublasGemmStridedBatchedEx_64")).isPositive();
    }

    @ParameterizedTest
    @ValueSource(strings = {"libcudart.so.13", "libcublas.so.13"})
    void aTruncatedNativeLibraryIsNamed(String name) throws IOException {
        Path library = copyAmongLinks(StandIn.toolkit(13), name);
        rewrite(library, bytes -> bytes.substring(0, bytes.length() / 3));
        assertThat(info(new Child(folder).onStandIn(13).with("WARPBAY_TOOLKIT_PATH", library.getParent())))
                .contains(library.toString())
                .containsPattern("cut short.*(?i:install)");
    }

    @ParameterizedTest
    @CsvSource({"libcublas.so.13, cublasAxpyEx_64", "libnvrtc.so.13, nvrtcGetCUBINSize"})
    void aLibraryThatLacksASymbolIsNamedAtTheStart(String name, String symbol) throws IOException {
        Path library = copyAmongLinks(StandIn.toolkit(13), name);
        rewrite(library, bytes -> bytes.replace(symbol + "\0", "x".repeat(symbol.length()) + "\0"));
        assertThat(info(new Child(folder).onStandIn(13).with("WARPBAY_TOOLKIT_PATH", library.getParent())))
                .containsPattern(library + " \\(version 13.*\\) has no function " + symbol + ".*(?i:install)");
    }

    @Test
    void aDriverThatLacksASymbolIsNamedAtTheStart() throws IOException {
        Path driver = copyAmongLinks(StandIn.driver(), "libcuda.so.1");
        rewrite(driver, bytes -> bytes.replace("cuMemsetD8Async", "xxMemsetD8Async"));
        assertThat(info(new Child(folder).onStandIn(13).with("LD_LIBRARY_PATH", driver.getParent())))
                .containsPattern(driver + ".*cuMemsetD8Async.*(?i:install)");
    }

    private Child onCpu() {
        return new Child(folder).onCpu();
    }

    private Child.Result run(Child child) {
        return child.java(
                jars.values().stream().map(Path::toString).collect(Collectors.joining(":")) + ":" + HostsTest.CLASSES,
                "io.warpbay.system.hosts.Product");
    }

    private String refusal(Child child) {
        Child.Result result = run(child);
        assertThat(result.exit()).as(result.err()).isEqualTo(1);
        return withoutLinkageErrors(result.err())
                .lines()
                .filter(line -> line.startsWith("Exception in"))
                .findFirst()
                .orElse(result.err());
    }

    private static String info(Child child) {
        Child.Result result = child.warpbay("info").succeeded();
        return withoutLinkageErrors(result.out() + result.err());
    }

    private static String withoutLinkageErrors(String output) {
        assertThat(output)
                .doesNotContain(
                        "NoSuchMethodError", "NoClassDefFoundError", "UnsatisfiedLinkError", "symbol lookup error");
        return output;
    }

    private Path own(String jar) throws IOException {
        jars.put(jar, Files.copy(jars.get(jar), folder.resolve(jar)));
        return jars.get(jar);
    }

    private Path copyAmongLinks(Path libraries, String name) throws IOException {
        Path own = Files.createDirectory(folder.resolve("libraries"));
        for (File library : libraries.toFile().listFiles(file -> !file.getName().equals(name))) {
            Files.createSymbolicLink(own.resolve(library.getName()), library.toPath());
        }
        return Files.copy(libraries.resolve(name), own.resolve(name));
    }

    private static void rewrite(Path file, UnaryOperator<String> change) throws IOException {
        Files.writeString(file, change.apply(Files.readString(file, ISO_8859_1)), ISO_8859_1);
    }
}
