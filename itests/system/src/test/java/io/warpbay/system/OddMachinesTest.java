package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.warpbay.array.DType;
import io.warpbay.array.HostBuffer;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.blas.Blas;
import io.warpbay.blas.Epilogue;
import io.warpbay.report.Report;
import io.warpbay.report.ReportService;
import io.warpbay.standin.StandIn;
import io.warpbay.standin.Trace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** GPUs and toolkits with limits or defects that the H100 and its toolkit do not have. */
class OddMachinesTest {
    @OnStandIn(
            value = "STAND_IN_FAILURES=cuMemHostRegister_v2 801 1 99",
            toolkits = {12, 13})
    void copiesAndHostBuffersWorkWhereHostMemoryCannotBeRegistered() throws InterruptedException {
        ByteBuffer kept;
        try (Running running = Running.start()) {
            for (int length : new int[] {3, 1 << 20, 3 << 20}) {
                int[] values = new Random(length).ints(length).toArray();
                assertThat(Arrays.equals(running.scope().array(values).toIntArray(), values))
                        .isTrue();
            }
            running.scope().arange(3).take(running.scope().arange(2), 0).toLongArray();
            HostBuffer buffer = running.scope().hostBuffer(1 << 20);
            kept = buffer.bytes();
            assertThat(kept.put(5, (byte) 7).get(6)).isZero();
            assertThat(buffer.asArray(DType.INT8, 8).copy().toByteArray()[5]).isEqualTo((byte) 7);
            buffer.close();
            running.scope().device().trim();
        }
        assertThat(kept.get(5)).as("a view outlives its Warpbay").isEqualTo((byte) 7);
        assertThat(Trace.soFar().count("cuMemHostAlloc") - Trace.soFar().count("cuMemFreeHost"))
                .isOne();
        kept = null;
        for (int i = 0; i < 100 && !Trace.soFar().faults().isEmpty(); i++) {
            System.gc();
            Thread.sleep(50);
        }
    }

    @Test
    void theDoctorPassesAnOrinWhoseNvmlKnowsNoUuidAndNamesKnownDefects(@TempDir Path folder) {
        JsonNode checks = new Child(folder)
                .onStandIn(12)
                .with(StandIn.GPUS, "8.7:1024")
                .with(StandIn.FAILURES, "nvmlDeviceGetHandleByUUID 6 1 99")
                .warpbay("doctor", "--json")
                .json()
                .get("checks");
        assertThat(checks)
                .map(JsonNode::toString)
                .anyMatch(check -> check.contains("\"nvml\"") && check.contains("\"ok\""))
                .anyMatch(check -> check.matches(
                        ".*known defects.*warning.*nvrtc of CUDA 12.9 can corrupt registers.*13.2.2 mends.*"));
    }

    @OnStandIn
    void anUnevenSplitOfTheInnerAxisIsChanged() {
        try (Running running = Running.start()) {
            Blas blas = running.warpbay().service(Blas.class);
            LongFunction<Trace> linear = depth -> Trace.of(() -> blas.linear(
                    running.scope().empty(DType.FLOAT16, 8, depth),
                    running.scope().empty(DType.FLOAT16, depth, 8),
                    running.scope().empty(DType.FLOAT16, 8),
                    Epilogue.NONE));
            // The stand-in chooses four parts.
            assertThat(linear.apply(4096).functions())
                    .contains("cublasLtMatmul")
                    .doesNotContain("cublasLtMatmulAlgoConfigSetAttribute");
            assertThat(linear.apply(4097).lines()).contains("cublasLtMatmulAlgoConfigSetAttribute 3");
        }
    }

    @OnStandIn("STAND_IN_GPUS=12.0:1024")
    void aVeryLongVectorGetsNoBetaOnCapability12() {
        try (Running running = Running.start()) {
            Scope scope = running.scope();
            LongFunction<Trace> gemv = length -> Trace.of(() -> running.warpbay()
                    .service(Blas.class)
                    .gemv(
                            1,
                            scope.empty(DType.FLOAT32, length, 2),
                            scope.empty(DType.FLOAT32, 2),
                            1,
                            scope.empty(DType.FLOAT32, length)));
            assertThat(gemv.apply(3_145_680).functions()).contains("cublasGemmWithBeta");
            assertThat(gemv.apply(3_145_681).functions())
                    .containsSubsequence("cublasGemmStridedBatchedEx_64", "cuLaunchKernel")
                    .doesNotContain("cublasGemmWithBeta");
        }
    }

    @OnStandIn("STAND_IN_FAILURES=cublasGemmStridedBatchedEx_64 15 1 2")
    void aProductWithAVectorThatCublasRefusesIsComputedAnyway() {
        try (Running running = Running.start()) {
            NDArray matrix = running.scope().empty(DType.FLOAT32, 99, 99);
            assertThat(Trace.of(() -> matrix.matmul(matrix.slice(Index.at(0))).eval())
                            .functions())
                    .contains("cuLaunchKernel");
            assertThatThrownBy(() -> matrix.matmul(matrix)).hasMessageContaining("NOT_SUPPORTED");
        }
    }

    @Test
    void aLibraryThatTurnsOutNotToLoadIsNoLongerActive(@TempDir Path folder) throws IOException {
        new Child(folder)
                .onStandIn(12)
                .preloading(StandIn.toolkit(13).resolve("libcublas.so.13"))
                .test(this, "useShadowedCublas");
    }

    void useShadowedCublas() {
        try (Running running = Running.start()) {
            assertThatThrownBy(running::work).hasMessageContaining("LD_PRELOAD");
            Report.Library cublas = running.warpbay()
                    .service(ReportService.class)
                    .report()
                    .libraries()
                    .get(0);
            assertThat(cublas.active()).isFalse();
            assertThat(cublas.reason()).contains("LD_PRELOAD");
            running.work();
        }
    }

    @Test
    void sparksScriptListsTheSlicesOfADividedGpu(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("nvidia-smi"), """
                #!/bin/sh
                echo "GPU 0: NVIDIA A100 (UUID: GPU-0a-00)"
                echo "  MIG 3g.20gb     Device  0: (UUID: MIG-1a-00)"
                echo "  MIG 3g.20gb     Device  1: (UUID: MIG-2a-00)"
                echo "GPU 1: NVIDIA A100 (UUID: GPU-3a-00)"
                """).toFile().setExecutable(true);
        Child child = new Child(folder).with("PATH", folder + ":/usr/bin:/bin");
        Path script = StandIn.checkout().resolve("hosts/spark/find-gpus");
        assertThat(child.run(script).json().get("addresses"))
                .map(JsonNode::asText)
                .containsExactly("MIG-1a-00", "MIG-2a-00", "GPU-3a-00");
        Map.of(
                        "1",
                        List.of("GPU-3a-00"),
                        "MIG-2a,GPU-3a",
                        List.of("MIG-2a-00", "GPU-3a-00"),
                        "0",
                        List.of("MIG-1a-00", "MIG-2a-00"),
                        "",
                        List.<String>of())
                .forEach((visible, expected) -> assertThat(child.with("CUDA_VISIBLE_DEVICES", visible)
                                .run(script)
                                .json()
                                .get("addresses"))
                        .map(JsonNode::asText)
                        .isEqualTo(expected));
        assertThat(child.with("CUDA_VISIBLE_DEVICES", "7").run(script).err()).contains("cannot list the GPU 7");
    }
}
