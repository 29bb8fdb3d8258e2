package io.warpbay.cublas;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.blas.Blas;
import io.warpbay.device.Device;
import io.warpbay.internal.backend.MatmulLibrary;
import io.warpbay.internal.cuda.Gate;
import io.warpbay.internal.runtime.ActiveToolkit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The services of cuBLAS. The library, which is large, is loaded on first use. */
final class CublasService implements Blas, MatmulLibrary {
    private static final List<String> SYMBOLS =
            List.of("cublasCreate_v2", "cublasSetWorkspace_v2", "cublasGemmStridedBatchedEx_64", "cublasGetStatusName");
    private static final int FIRST_WITH_BFLOAT16 = 8;

    private final ActiveToolkit active;
    private final Gate gate = new Gate("cuBLAS");
    private @Nullable Gemm gemm;

    CublasService(ActiveToolkit active) {
        this.active = active;
    }

    @Override
    public void gemm(double alpha, NDArray a, NDArray b, double beta, NDArray c) {
        gate.run(() -> loaded().run(alpha, a, b, beta, c));
    }

    @Override
    public boolean serves(Device device, DType type) {
        return type.isFloating()
                && device.capability()
                        .filter(gpu -> type != DType.BFLOAT16 || gpu.major() >= FIRST_WITH_BFLOAT16)
                        .isPresent()
                && active.arrivals().await(CublasState.NAME, false);
    }

    @Override
    public void multiply(NDArray a, NDArray b, NDArray product) {
        gemm(1, a, b, 0, product);
    }

    void close() {
        gate.close(this::destroyHandles);
    }

    private synchronized void destroyHandles() {
        if (gemm != null) {
            gemm.handles().destroy();
        }
    }

    private synchronized Gemm loaded() {
        if (gemm == null) {
            Cublas cublas = active.toolkit()
                    .bind(CublasState.NAME, SYMBOLS, Cublas.class, "io.warpbay.cublas.bound.PresetCublas");
            gemm = new Gemm(cublas, new Handles(cublas));
        }
        return gemm;
    }
}
