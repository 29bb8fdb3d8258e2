package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.WarpbayException;
import io.warpbay.array.ArrayService;
import io.warpbay.array.NDArray;
import io.warpbay.blas.Blas;
import io.warpbay.device.Device;
import io.warpbay.device.DeviceService;
import io.warpbay.embed.Warpbay;
import io.warpbay.kernel.CudaKernels;
import io.warpbay.standin.StandIn;
import io.warpbay.standin.Trace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddingTest {
    @OnStandIn
    void twoRunAtOnceOnDifferentToolkitsAndEachStopsByItself() {
        try (Running twelve =
                Running.start(Map.of("warpbay.toolkit.path", StandIn.toolkit(12).toString()))) {
            NDArray kept = twelve.scope().array(new int[] {1, 2});
            try (Running thirteen = Running.start()) {
                thirteen.work();
                twelve.work();
                assertThatThrownBy(() -> thirteen.scope().borrow(kept)).hasMessageContaining("from this Warpbay");
            }
            twelve.work();
            assertThat(kept.toIntArray()).containsExactly(1, 2);
        }
    }

    @OnStandIn
    void stoppingLeavesNoThreadFileOrPropertyAndARestartMapsNothingNew() throws Exception {
        Set<String> properties = System.getProperties().stringPropertyNames();
        Set<Thread> threads = Thread.getAllStackTraces().keySet();
        Set<List<String>> mapped = new HashSet<>();
        for (int round = 0; round < 3; round++) {
            Running running = Running.start();
            running.work();
            NDArray open = running.mebibytes(2);
            running.scope().hostBuffer(10);
            running.close();
            running.close();
            assertThatThrownBy(open::toByteArray).isInstanceOf(IllegalStateException.class);
            assertThatThrownBy(() -> running.warpbay().service(ArrayService.class))
                    .hasMessageContaining("closed");
            mapped.add(mappedFiles(".*\\.so.*"));
        }
        assertThat(mapped).hasSize(1);
        assertThat(System.getProperties().stringPropertyNames().stream().filter(name -> !properties.contains(name)))
                .allMatch(name -> name.matches("(jna|jnidispatch|user\\.timezone).*"));
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (!threads.contains(thread)) {
                thread.join(5000);
                assertThat(thread.isAlive()).as(thread.getName()).isFalse();
            }
        }
        assertThat(new File(System.getProperty("java.io.tmpdir")).list()).noneMatch(name -> name.startsWith("warpbay"));
    }

    @Test
    void theLibraryPathHasNoSayInWhatIsLoaded(@TempDir Path folder) throws IOException {
        Path decoys = Files.createDirectory(folder.resolve("decoys"));
        for (String name :
                List.of("cudart.so.13", "nvrtc.so.13", "nvrtc-builtins.so.13.3", "cublas.so.13", "cublasLt.so.13")) {
            Files.copy(StandIn.stub().resolve("libcuda.so.1"), decoys.resolve("lib" + name));
        }
        new Child(folder)
                .onStandIn(13)
                .with("WARPBAY_HOME", folder)
                .with("LD_LIBRARY_PATH", decoys + ":" + StandIn.driver())
                .test(this, "onlyTheToolkitIsMapped");
    }

    void onlyTheToolkitIsMapped() throws IOException {
        try (Running running = Running.start()) {
            running.work();
        }
        assertThat(mappedFiles(".*/lib(cudart|nvrtc|cublas).*"))
                .hasSize(5)
                .allMatch(file -> file.startsWith(StandIn.toolkit(13).toString()));
    }

    @OnStandIn("CUDA_VISIBLE_DEVICES=")
    void aServiceThatCannotRunGivesTheReason() {
        try (Warpbay warpbay = Warpbay.start()) {
            assertThatThrownBy(() -> warpbay.service(CudaKernels.class))
                    .isInstanceOf(WarpbayException.class)
                    .hasMessageContainingAll("CudaKernels", "CUDA_VISIBLE_DEVICES");
            assertThat(warpbay.service(Blas.class)).as("the CPU's").isNotNull();
            assertThatThrownBy(() -> warpbay.service(Runnable.class)).hasMessageContaining("No installed bundle");
        }
    }

    @OnStandIn({"STAND_IN_GPUS=7.5:64 9.0:64", "WARPBAY_DEVICE=cuda:1"})
    void eachGpuGetsItsOwnContextOnFirstUse() {
        try (Running running = Running.start()) {
            running.work();
            assertThat(Trace.soFar().lines())
                    .contains("cuDevicePrimaryCtxRetain 1")
                    .doesNotContain("cuDevicePrimaryCtxRetain 0");
            Device other =
                    running.warpbay().service(DeviceService.class).devices().get(0);
            new Running(
                            running.warpbay(),
                            running.warpbay().service(ArrayService.class).openScope(other))
                    .work();
            running.work();
        }
    }

    private static List<String> mappedFiles(String pattern) throws IOException {
        return Files.readAllLines(Path.of("/proc/self/maps")).stream()
                .filter(line -> line.matches(pattern))
                .map(line -> line.substring(line.indexOf('/')))
                .distinct()
                .sorted()
                .toList();
    }
}
