package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Recording;
import io.warpbay.array.Scope;
import io.warpbay.device.OutOfDeviceMemoryException;
import io.warpbay.devices.samples.GeneratedMethods;
import io.warpbay.devices.samples.MathFunctions;
import io.warpbay.devices.samples.SampleKernels;
import io.warpbay.examples.GridKernels;
import io.warpbay.kernel.GridThread;
import io.warpbay.kernel.JavaKernels;
import io.warpbay.profile.Profile;
import io.warpbay.profile.Profiler;
import io.warpbay.standin.StandIn;
import io.warpbay.standin.Trace;
import io.warpbay.toolkit.Preference;
import io.warpbay.toolkit.ToolkitService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Java kernels, recordings and the profiler, as far as the real compiler and the stand-in driver can show them. */
class JavaKernelsTest {
    private static final String PROGRAM = """
            import io.warpbay.array.*;
            import io.warpbay.embed.*;
            import io.warpbay.kernel.*;

            public class App {
              static void fill(GridThread thread, int[] x) {
                x[thread.globalX()] = switch (thread.globalX()) { case 0 -> 7; default -> Math.floorMod(-1, 9); };
              }

              public static void main(String[] args) {
                Warpbay warpbay = Warpbay.start();
                NDArray x = warpbay.service(ArrayService.class).openScope().empty(DType.INT32, 2);
                warpbay.service(JavaKernels.class).compile(App.class, "fill").launch(Grid.of(1, 2), x);
                System.out.println(x.map((int v) -> %s).sum().toLong());
              }
            }""";

    @OnStandIn
    @Tag("full")
    void generatedMethodsCompile() throws Exception {
        try (Running running = Running.start()) {
            NDArray x = running.scope().empty(DType.INT64, 2).eval();
            List<Class<?>> classes = GeneratedMethods.compile(Files.createTempDirectory("generated"));
            JavaKernels kernels = running.warpbay().service(JavaKernels.class);
            Trace trace = Trace.of(() -> classes.parallelStream()
                    .forEach(each -> kernels.compile(each, "run").launchOver(1, x, x)));
            assertThat(trace.count("cuModuleLoadData")).isEqualTo(GeneratedMethods.CLASSES);
        }
    }

    @OnStandIn(value = "STAND_IN_GPUS=5.2:9000", toolkits = 12)
    @Tag("full")
    void allOfTheLanguageCompilesForAnOldGpu() {
        compileSamples();
    }

    @OnStandIn
    void allOfTheLanguageCompilesForANewGpu() {
        compileSamples();
    }

    @OnStandIn
    void capturedValuesNeedNoNewKernelAndLambdasFuse() {
        try (Running running = Running.start()) {
            NDArray x = running.scope().empty(DType.FLOAT32, 64).eval();
            Trace trace = Trace.of(() -> IntStream.range(0, 5)
                    .forEach(i -> x.exp().map((float v) -> v * i).add(x).sum().eval()));
            assertThat(trace.count("cuModuleLoadData")).isOne();
            assertThat(trace.count("cuLaunchKernel")).isEqualTo(5);
        }
    }

    @OnStandIn(toolkits = {12, 13})
    void aReplayIsOneCallAndItsMemoryGoesWithIt() {
        try (Running running = Running.start()) {
            Scope scope = running.scope();
            NDArray x = scope.empty(DType.FLOAT32, 512, 512).eval();
            Runnable work = () -> x.assign(x.exp().matmul(x).tanh());
            scope.record(work).close();
            long before = scope.device().memory().usedBytes();
            Recording recording = scope.record(work);
            Trace trace = Trace.of(recording::replay);
            assertThat(trace.count("cuGraphLaunch")).isOne();
            assertThat(trace.count("cuLaunchKernel")).isZero();
            assertThat(scope.device().memory().usedBytes()).isGreaterThan(before + (1 << 20));
            recording.close();
            assertThat(scope.device().memory().usedBytes()).isEqualTo(before);
            scope.record(work);
        }
    }

    // The 4 KiB are for the flag in which the scope's kernels note faults.
    @OnStandIn("WARPBAY_TENANT_QUOTA=4100KiB")
    void theMemoryOfARecordingCountsTowardTheQuota() {
        try (Running running = Running.start()) {
            NDArray x = running.scope().empty(DType.FLOAT32, 512, 512).eval();
            Recording recording =
                    running.scope().record(() -> x.assign(x.exp().eval().add(x)));
            assertThatThrownBy(() -> running.mebibytes(3)).isInstanceOf(OutOfDeviceMemoryException.class);
            recording.close();
            running.mebibytes(3);
        }
    }

    @OnStandIn
    void aRecordingIsMadeAnewAfterASwap() {
        try (Running running = Running.start()) {
            NDArray x = running.scope().empty(DType.FLOAT32, 128, 128).eval();
            Recording recording = running.scope().record(() -> x.assign(x.exp().matmul(x)));
            running.warpbay().service(ToolkitService.class).swap(Preference.of(StandIn.toolkit(12)));
            assertThat(Trace.of(recording::replay).count("cuStreamEndCapture")).isOne();
            assertThat(Trace.of(recording::replay).count("cuGraphLaunch")).isOne();
        }
    }

    @OnStandIn
    void theProfilerCallsNothingWhileItIsOff() {
        try (Running running = Running.start()) {
            NDArray x = running.scope().empty(DType.FLOAT32, 128, 128).eval();
            Runnable work = () -> x.exp().matmul(x).close();
            Profiler profiler = running.warpbay().service(Profiler.class);
            assertThat(profiler.profile(work).rows())
                    .extracting(Profile.Row::kind)
                    .contains(Profile.Kind.COMPILE, Profile.Kind.KERNEL, Profile.Kind.LIBRARY);
            assertThat(Trace.of(() -> profiler.profile(work)).count("nvtxRangePushA"))
                    .isEqualTo(2);
            Trace off = Trace.of(work);
            assertThat(off.count("cuEventRecord") + off.count("nvtxRangePushA")).isZero();
        }
    }

    @Test
    void aWholeProgramIsProfiledThoughItClosesNothing(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("App.java"), PROGRAM.formatted("v * v"));
        Child.Result result = new Child(folder)
                .onCpu()
                .warpbay("run", "--trace", "trace.json", "App.java")
                .succeeded();
        assertThat(result.out()).isEqualTo("113\n");
        assertThat(result.err()).contains("App.fill", "map(lambda at App.java:14");
        assertThat(new ObjectMapper()
                        .readTree(folder.resolve("trace.json").toFile())
                        .findValuesAsText("name"))
                .contains("App.fill");
        new Child(folder)
                .onCpu()
                .warpbay("run", "--trace", "missing/trace.json", "App.java")
                .failedWith("writable folder");
    }

    @Test
    void classesOfJava25Work(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("App.java"), PROGRAM.formatted("Math.clamp(v, 0, 7) + Math.ceilDiv(v, 7)"));
        assertThat(new Child(folder)
                        .onCpu()
                        .onJava25()
                        .warpbay("run", "App.java")
                        .succeeded()
                        .out())
                .isEqualTo("17\n");
    }

    private static void compileSamples() {
        try (Running running = Running.start()) {
            JavaKernels kernels = running.warpbay().service(JavaKernels.class);
            NDArray x = running.scope().empty(DType.FLOAT64, 3000, 40).eval();
            Stream.of(GridKernels.class, SampleKernels.class)
                    .flatMap(owner -> Stream.of(owner.getDeclaredMethods()))
                    .filter(method -> List.of(method.getParameterTypes()).contains(GridThread.class))
                    .forEach(method -> assertThat(kernels.compile(method.getDeclaringClass(), method.getName())
                                    .code()
                                    .ptx())
                            .contains(".entry"));
            NDArray row = x.slice(Index.at(0));
            MathFunctions.ALL.stream()
                    .reduce(row, (result, math) -> result.zip(row, math.function()), (a, b) -> a)
                    .eval();
            Stream.of(x, x.reshape(-1, 3), x.reshape(3, -1))
                    .forEach(shaped -> IntStream.range(0, 2)
                            .forEach(axis ->
                                    shaped.reduce(0.0, Math::hypot, axis).eval()));
        }
    }
}
