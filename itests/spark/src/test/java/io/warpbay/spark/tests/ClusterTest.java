package io.warpbay.spark.tests;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.embed.Warpbay;
import io.warpbay.examples.Digits;
import io.warpbay.examples.KMeans;
import io.warpbay.spark.Batches;
import io.warpbay.spark.WarpbayPlugin;
import io.warpbay.standin.StandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(400)
@Tag("full")
class ClusterTest {
    @TempDir
    static Path folder;

    private static Cluster cluster;
    private static Path application;

    @BeforeAll
    static void start() throws Exception {
        cluster = new Cluster(folder);
        application = Files.copy(
                StandIn.checkout().resolve("examples/spark/target/kmeans.jar"), folder.resolve("kmeans.jar"));
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void kMeansGivesTheResultOfOneProcess(boolean losingAnExecutor) throws Exception {
        Path file = folder.resolve("digits.csv");
        String expected;
        try (Warpbay warpbay = Warpbay.start(Map.of(
                        "warpbay.device",
                        "cpu",
                        "warpbay.home",
                        folder.resolve("own").toString()));
                Scope scope = warpbay.service(ArrayService.class).openScope()) {
            NDArray digits = Digits.load(scope).astype(DType.INT32);
            Files.writeString(
                    file,
                    Batches.INTS.rowsOf(digits).stream()
                            .map(row -> Arrays.toString(row).replaceAll("[\\[\\]]", ""))
                            .collect(Collectors.joining("\r\n", "\uFEFF", "\r\n\r\n")));
            KMeans single = KMeans.fit(digits, 10);
            expected = String.format(Locale.ROOT, "Sizes:   %s\nInertia: %.2f\n", single.sizes(), single.inertia());
        }
        assertThat(expected).contains("[179, 120, 89, 178, 163, 370, 181, 199, 164, 154]", "1167859.38");

        String name = "kmeans-" + losingAnExecutor;
        Process driver = cluster.submit(
                name, Map.of("spark.warpbay.device", "cpu", "spark.default.parallelism", 4), application, file, 10);
        if (losingAnExecutor) {
            cluster.await(name, "(Round 3 is done)");
            assertThat(cluster.executors()).hasSize(2).first().matches(ProcessHandle::destroyForcibly);
        }
        assertThat(driver.waitFor()).as(cluster.log(name)).isZero();
        assertThat(cluster.log(name)).contains(expected);
        if (losingAnExecutor) {
            assertThat(cluster.log(name)).containsSubsequence("Round 3 is done", "Lost executor", "Round 14 is done");
        }
    }

    @Test
    void eachTaskRunsOnTheGpuThatSparkGaveItAndExecutorsShareTheirCache() throws Exception {
        assertThat(report("gpus", "0,1", "").waitFor()).as(cluster.log("gpus")).isZero();
        assertThat(cluster.log("gpus")
                        .lines()
                        .filter(line -> line.startsWith("task on"))
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(Stream.of("0", "1")
                        .map(gpu -> "task on GPU-%1$s cuda:N %1$s with 0 bytes left over, of 3 devices, at home in "
                                        .formatted("N0N1N2N3-N4N5-N6N7-N8N9-NaNbNcNdNeNf")
                                        .replace("N", gpu)
                                + folder.resolve("home"))
                        .toList());
        assertThat(folder.resolve("home/cache/v1/kernels")).isNotEmptyDirectory();
        try (Stream<Path> files = Files.walk(folder.resolve("work0"))) {
            assertThat(files.filter(file -> file.endsWith("stderr")))
                    .as("the executors' logs")
                    .anySatisfy(log -> assertThat(log).content().contains("INFO Activation: Using CUDA"));
        }
    }

    @Test
    void aGpuThatItsExecutorCannotSeeIsAnError() throws Exception {
        assertThat(report("hidden", "2", "").waitFor()).isOne();
        assertThat(cluster.log("hidden")).contains("Spark has assigned the GPU 'GPU-", "only cuda:0 (GPU-20212223-");
    }

    @Test
    void anExecutorWhoseGpuHasFailedForGoodExits() throws Exception {
        Process driver = report("sticky", "0,1", "cuLaunchKernel 700 1 1");
        try {
            cluster.await("sticky", "(Command exited with code 50)");
        } finally {
            driver.destroy();
            driver.waitFor();
        }
    }

    @Test
    void theManualsExampleRuns() throws Exception {
        String[] blocks =
                Files.readString(StandIn.checkout().resolve("docs/spark.md")).split("```(java\n|text\n)?");
        Path source = Files.writeString(folder.resolve("Normalize.java"), blocks[1]);
        runTool(
                "javac",
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                folder.resolve("manual"),
                source);
        runTool("jar", "cf", folder.resolve("manual.jar"), "-C", folder.resolve("manual"), ".");
        Process driver = cluster.submit(
                "manual",
                Map.of(
                        "spark.plugins",
                        WarpbayPlugin.class.getName(),
                        "spark.warpbay.device",
                        "cpu",
                        "spark.cores.max",
                        1),
                "--class",
                "Normalize",
                "--jars",
                application,
                folder.resolve("manual.jar"));
        assertThat(driver.waitFor()).as(cluster.log("manual")).isZero();
        assertThat(cluster.log("manual")).contains(blocks[3]);
    }

    private static void runTool(String name, Object... arguments) {
        assertThat(ToolProvider.findFirst(name)
                        .orElseThrow()
                        .run(
                                System.out,
                                System.err,
                                Stream.of(arguments).map(Object::toString).toArray(String[]::new)))
                .isZero();
    }

    private static Process report(String name, String visible, String failures) throws IOException {
        Path jar = folder.resolve(name + ".jar");
        runTool("jar", "cf", jar, "-C", StandIn.checkout().resolve("itests/spark/target/test-classes"), "io");
        return cluster.submit(
                name,
                Map.of(
                        "spark.plugins",
                        WarpbayPlugin.class.getName(),
                        "spark.executor.resource.gpu.amount",
                        1,
                        "spark.task.resource.gpu.amount",
                        1,
                        "spark.executorEnv.CUDA_VISIBLE_DEVICES",
                        visible,
                        "spark.executorEnv." + StandIn.GPUS,
                        "9.0:64 9.0:64 9.0:64",
                        "spark.executorEnv." + StandIn.FAILURES,
                        failures,
                        "spark.warpbay.driver.path",
                        StandIn.driver(),
                        "spark.warpbay.toolkit.path",
                        StandIn.toolkit(13)),
                "--class",
                GpuReport.class.getName(),
                "--jars",
                application,
                jar);
    }
}
