package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.embed.Warpbay;
import io.warpbay.standin.StandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
    @TempDir
    Path folder;

    @Test
    void theDemoRunsWithoutAGpuAndSaysWhyOnce() {
        Child.Result result = new Child(folder)
                .with("WARPBAY_DRIVER_PATH", StandIn.stub())
                .warpbay("demo")
                .succeeded();
        assertThat(result.out())
                .contains("Device:  CPU", "Inertia: 1167859.38\n", "Sizes:   179 120 89 178 163 370 181 199 164 154\n");
        assertThat(result.err()).hasLineCount(1).contains("Computing on the CPU", "No NVIDIA driver");
    }

    @Test
    void theDemoTakesAFile() {
        Path file = save(
                "a b.npy", scope -> scope.array(new int[] {0, 0, 2, 10, 12}).reshape(5, 1));
        JsonNode result = new Child(folder)
                .onCpu()
                .warpbay("demo", file, "--clusters", 2, "--json")
                .json();
        assertThat(result.get("sizes")).hasToString("[2,3]");
        assertThat(result.get("inertia").asDouble()).isCloseTo(8 / 3.0 + 2, within(1e-12));
        assertThat(result.get("device").asText()).startsWith("CPU");
    }

    @Test
    @Tag("full")
    void badDataIsOneLineAndAStackTraceOnlyWhenAsked() {
        Child child = new Child(folder).onCpu();
        child.warpbay("demo", "absent.npy").failedWith("absent.npy", "no such file");
        child.warpbay("demo", save("flat.npy", scope -> scope.arange(20))).failedWith("[20]", "two axes");
        child.warpbay("demo", save("few.npy", scope -> scope.eye(DType.INT8, 3, 3)))
                .failedWith("10 clusters of 3 rows");
        child.warpbay("demo", save("nan.npy", scope -> scope.full(DType.FLOAT32, new long[] {10, 2}, Double.NaN)))
                .failedWith("NaN");
        assertThat(child.warpbay("demo", "absent.npy", "--verbose").err()).contains("\tat ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "dance", "demo --clusters 0", "info extra", "bench nothing", "run"})
    void wrongUsageExitsWithTwo(String line) {
        Child.Result result = new Child(folder)
                .warpbay(Pattern.compile(" ")
                        .splitAsStream(line)
                        .filter(word -> !word.isEmpty())
                        .toArray());
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
    }

    @Test
    void infoShowsWhereASettingCameFromAndNullForWhatIsAbsent() throws IOException {
        Files.writeString(
                folder.resolve("warpbay.properties"), "\uFEFFWarpbay.Device = CPU \r\n\r\nwarpbay.tolkit.path=x\r\n");
        Child.Result result = new Child(folder).warpbay("info", "--json");
        assertThat(List.of(result.json().get("driver"), result.json().get("toolkit")))
                .allMatch(JsonNode::isNull);
        assertThat(result.json().at("/devices/0/kind").asText()).isEqualTo("cpu");
        assertThat(result.json().at("/settings/0/origin").asText()).endsWith("warpbay.properties");
        assertThat(result.err())
                .hasLineCount(1)
                .contains("warpbay.tolkit.path", "nearest known one is warpbay.toolkit.path");
        Files.delete(folder.resolve("warpbay.properties"));
        new Child(folder)
                .with("WARPBAY_DEVICE", "gpu")
                .warpbay("info")
                .failedWith("'gpu'", "WARPBAY_DEVICE", "auto, cpu, cuda");
    }

    @Test
    void runPassesArgumentsAndStatusForSourcesAndJars() throws IOException {
        Path source = Files.writeString(folder.resolve("Echo.java"), """
                public class Echo {
                  public static void main(String[] args) {
                    System.out.print(io.warpbay.array.DType.INT8 + " " + String.join("|", args));
                    System.exit(7);
                  }
                }""");
        ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString());
        Path jar = folder.resolve("echo.jar");
        java.util.spi.ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "-cfe", jar.toString(), "Echo", "-C", folder.toString(), "Echo.class");
        Files.delete(folder.resolve("Echo.class"));
        for (Path program : List.of(source, jar)) {
            assertThat(new Child(folder).warpbay("run", program, "--help", "a b", "@Echo.java"))
                    .isEqualTo(new Child.Result(7, "int8 --help|a b|@Echo.java", ""));
        }
        new Child(folder).warpbay("run", "Absent.java").failedWith("no file");
    }

    @Test
    void runTakesSeveralFilesAndAClassPath() throws IOException {
        Path library = Files.writeString(
                Files.createDirectory(folder.resolve("lib")).resolve("Tax.java"),
                "package tax; public class Tax { public static int RATE = 7; }");
        ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-d", folder.resolve("classes").toString(), library.toString());
        java.util.spi.ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(
                        System.out,
                        System.err,
                        "-cf",
                        folder.resolve("lib/tax.jar").toString(),
                        "-C",
                        folder.resolve("classes").toString(),
                        ".");
        Path app = Files.createDirectories(folder.resolve("my src/shop/prices"));
        Files.writeString(
                app.resolve("Net.java"),
                "package shop.prices; public class Net { public static int of() { return 100; } }");
        Files.writeString(
                app.resolveSibling("Gross.java"),
                "package shop; class Gross { static int of() { return shop.prices.Net.of() + tax.Tax.RATE; } }");
        Files.writeString(app.resolveSibling("Unused.java"), "this is no Java");
        Path main = Files.writeString(
                app.resolveSibling("start.java"),
                "package shop; public class Main { public static void main(String[] a) { System.out.print(Gross.of()); } }");

        assertThat(new Child(folder).warpbay("run", "--class-path", "lib/*", main))
                .isEqualTo(new Child.Result(0, "107", ""));
        Child.Result withoutLibrary = new Child(folder).warpbay("run", main);
        assertThat(withoutLibrary.exit()).isEqualTo(1);
        assertThat(withoutLibrary.err()).contains("Gross.java:1", "package tax does not exist", "does not compile");
        new Child(folder).warpbay("run", "-cp", "absent.jar", main).failedWith("absent.jar");
        assertThat(new Child(folder).warpbay("run", "-cp", "classes", "tax.Tax").err())
                .containsIgnoringCase("main method not found");
        assertThat(folder).isDirectoryNotContaining("glob:**warpbay-classes-*");
    }

    @Test
    @Tag("full")
    void benchComparesWithOthersAndRefusesWrongResults() throws IOException {
        Files.writeString(
                folder.resolve("peers.json"), "{\"microseconds\": {\"sum\": {\"slow\": 9e9, \"quick\": 1e9}}}");
        assertThat(new Child(folder)
                        .onCpu()
                        .warpbay("bench", "SUM", "chain", "--against", "peers.json")
                        .succeeded()
                        .out())
                .contains("0.00 x quick", "\nchain ");
        Files.writeString(
                folder.resolve("peers.json"), "{\"microseconds\": {}, \"checks\": {\"n_body\": {\"other\": 5.9}}}");
        Child.Result differing = new Child(folder).onCpu().warpbay("bench", "n_body", "--against", "peers.json");
        assertThat(differing.exit()).isOne();
        assertThat(differing.out()).contains("launches 2", "check 5.79");
        assertThat(differing.err()).contains("n_body has the check 5.79", "in other 5.9");
        new Child(folder)
                .onStandIn(13)
                .with(StandIn.GPUS, "9.0:4096")
                .warpbay("bench", "add_small")
                .failedWith("its time would mean nothing");
    }

    private Path save(String name, Function<Scope, NDArray> array) {
        try (Warpbay warpbay = Warpbay.start(Map.of("warpbay.device", "cpu"));
                Scope scope = warpbay.service(ArrayService.class).openScope()) {
            array.apply(scope).save(folder.resolve(name));
            return folder.resolve(name);
        }
    }
}
