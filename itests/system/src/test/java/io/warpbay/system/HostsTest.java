package io.warpbay.system;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.standin.StandIn;
import io.warpbay.system.hosts.SwapLoad;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Warpbay in long-lived hosts, on the stand-in driver. The GPU kit runs the same programs on real GPUs. */
class HostsTest {
    static final Path LIB = StandIn.checkout().resolve("hosts/cli/target/lib");
    static final Path HOSTS = StandIn.checkout().resolve("itests/system/target/hosts");
    static final String CLASSES =
            StandIn.checkout().resolve("itests/system/target/test-classes").toString();

    @TempDir
    Path folder;

    @Test
    void aFewSwapsUnderLoadFailNoCall() throws IOException {
        swapUnderLoad(20);
    }

    @Test
    @Tag("full")
    void aThousandSwapsUnderLoadFailNoCallAndADamagedToolkitRollsBack() throws IOException {
        swapUnderLoad(1000);
    }

    @Test
    @Tag("full")
    void kernelsAndReplaysGiveTheRightValuesThroughSwaps() throws IOException {
        Path toolkit = StandIn.computingToolkit();
        Path other = Files.createDirectory(folder.resolve("other"));
        Path damaged = Files.createDirectory(folder.resolve("damaged"));
        try (Stream<Path> files = Files.list(toolkit)) {
            for (Path file : files.toList()) {
                Files.copy(file, other.resolve(file.getFileName()));
                Files.copy(
                        file.endsWith("libnvrtc.so.13") ? StandIn.stub().resolve("libcuda.so.1") : file,
                        damaged.resolve(file.getFileName()));
            }
        }
        Child child = new Child(folder)
                .onComputingStandIn()
                .option("-Dwithout.blas=true")
                .option("-Dcheck.values=true");
        assertThat(child.java(LIB + "/*:" + CLASSES, SwapLoad.class.getName(), 10, toolkit, other, damaged)
                        .succeeded()
                        .out())
                .contains("No call failed");
    }

    private void swapUnderLoad(int count) throws IOException {
        Path damaged = Files.createDirectory(folder.resolve("damaged"));
        for (String name : List.of("cudart.so.13", "nvrtc.so.13", "nvrtc-builtins.so.13.3", "cublasLt.so.13")) {
            Files.createSymbolicLink(
                    damaged.resolve("lib" + name), StandIn.toolkit(13).resolve("lib" + name));
        }
        Files.copy(StandIn.stub().resolve("libcuda.so.1"), damaged.resolve("libcublas.so.13"));
        assertThat(run(child(), LIB + "/*", "SwapLoad", count, StandIn.toolkit(13), StandIn.toolkit(12), damaged))
                .contains(
                        "The swap failed",
                        "libcublas.so.13 (version 13) has no function cublasAxpyEx_64",
                        "No call failed")
                .doesNotContain("never closed");
    }

    @Test
    void aFewRandomStepsOfTheLifeCycleLeaveNothingBehind() {
        stepAtRandom(30);
    }

    @Test
    @Tag("full")
    void fiveHundredRandomStepsOfTheLifeCycleLeaveNothingBehind() {
        stepAtRandom(500);
    }

    private void stepAtRandom(int count) {
        run(child(), felix(), "ContainerHost", "chaos", count, LIB, HOSTS);
    }

    @Test
    void aKernelThatIsCompiledAfterARefreshSaysWhichBundleHasGone() {
        assertThat(run(child(), felix(), "ContainerHost", "late", 1, LIB, HOSTS))
                .contains(
                        "IllegalStateException: The bundle of io.warpbay.consumer.Computation has been updated or refreshed",
                        "IllegalStateException: The bundle for Java kernels has been stopped");
    }

    @Test
    void fiftyUpdatesOfAConsumerLeaveNothingBehind() {
        assertThat(run(
                        child().with("WARPBAY_TENANT_ORIGINS", true),
                        felix(),
                        "ContainerHost",
                        "updates",
                        50,
                        LIB,
                        HOSTS))
                .containsPattern(
                        "the bundle io.warpbay.consumer .* left open when it stopped, 1 in all. They were made: 1 at .*consumer.Job.call\\(Job.java:\\d+\\)");
    }

    @Test
    void aFewRedeploymentsInTomcatLeaveNothingBehind() {
        redeploy(child(), 4);
    }

    @Test
    @Tag("full")
    void fiftyRedeploymentsInTomcatLeaveNothingBehind() {
        redeploy(child(), 50);
    }

    @Test
    @Tag("full")
    void aWarHasAWorkerThatEndsWithEachDeployment() {
        redeploy(child().with("WARPBAY_ISOLATION", "process"), 2);
    }

    @Test
    @Tag("full")
    void aContainersWorkerFollowsRandomStepsOfTheLifeCycle() {
        run(child().with("WARPBAY_ISOLATION", "process"), felix(), "ContainerHost", "chaos", 60, LIB, HOSTS);
    }

    private void redeploy(Child child, int count) {
        Stream.of(
                        "base/java.lang",
                        "base/java.io",
                        "base/java.util",
                        "base/java.util.concurrent",
                        "rmi/sun.rmi.transport")
                .forEach(name -> child.option("--add-opens=java." + name + "=ALL-UNNAMED"));
        run(
                child,
                HOSTS.resolve("tomcat-embed-core.jar") + ":" + HOSTS.resolve("tomcat-annotations-api.jar"),
                "TomcatHost",
                count,
                LIB,
                HOSTS);
    }

    @Test
    void aStickyErrorEndsTheGpuAndNothingElse() {
        assertThat(run(child().with(StandIn.FAILURES, "cuLaunchKernel 700 1 1"), LIB + "/*", "FailingKernel"))
                .contains("cuda:0 has failed", "The CPU lives on");
    }

    private Child child() {
        return new Child(folder).onStandIn(13).with(StandIn.GPUS, "9.0:100000");
    }

    static String felix() {
        return Stream.of("org.apache.felix.framework", "slf4j-api", "slf4j-simple")
                .map(name -> LIB.resolve(name + ".jar").toString())
                .collect(joining(":"));
    }

    private static String run(Child child, String classPath, String program, Object... arguments) {
        Child.Result result = child.java(classPath + ":" + CLASSES, "io.warpbay.system.hosts." + program, arguments)
                .succeeded();
        assertThat(child.trace().faults()).isEmpty();
        return result.out() + result.err();
    }
}
