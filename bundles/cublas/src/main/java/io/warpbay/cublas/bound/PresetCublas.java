package io.warpbay.cublas.bound;

import io.warpbay.array.DType;
import io.warpbay.cublas.Cublas;
import io.warpbay.device.CudaException;
import org.bytedeco.cuda.cublas.cublasContext;
import org.bytedeco.cuda.cudart.CUstream_st;
import org.bytedeco.cuda.global.cublas;
import org.bytedeco.cuda.global.cudart;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Pointer;

/** cuBLAS through the presets. */
public final class PresetCublas implements Cublas {
    @Override
    public long create() {
        cublasContext handle = new cublasContext();
        check("cublasCreate", cublas.cublasCreate_v2(handle));
        check(
                "cublasSetMathMode",
                cublas.cublasSetMathMode(handle, cublas.CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION));
        return handle.address();
    }

    @Override
    public void destroy(long handle) {
        check("cublasDestroy", cublas.cublasDestroy_v2(handle(handle)));
    }

    @Override
    public void attach(long handle, long stream, long workspace, long workspaceBytes) {
        // In this order, since setting the stream resets the workspace.
        check("cublasSetStream", cublas.cublasSetStream_v2(handle(handle), new CUstream_st(new Address(stream))));
        check(
                "cublasSetWorkspace",
                cublas.cublasSetWorkspace_v2(handle(handle), new Address(workspace), workspaceBytes));
    }

    // cuBLAS thinks in columns, so it is asked for the transpose: c' = b' a'.
    @Override
    public void gemm(
            long handle, DType type, double alpha, Matrices a, Matrices b, double beta, Matrices c, long count) {
        int data = dataType(type);
        int compute = type == DType.FLOAT64 ? cublas.CUBLAS_COMPUTE_64F : cublas.CUBLAS_COMPUTE_32F;
        try (Pointer scale = scalar(type, alpha);
                Pointer keep = scalar(type, beta)) {
            check(
                    "cublasGemmStridedBatchedEx",
                    cublas.cublasGemmStridedBatchedEx_64(
                            handle(handle),
                            operation(b),
                            operation(a),
                            c.columns(),
                            c.rows(),
                            a.columns(),
                            scale,
                            new Address(b.address()),
                            data,
                            b.pitch(),
                            b.spacing(),
                            new Address(a.address()),
                            data,
                            a.pitch(),
                            a.spacing(),
                            keep,
                            new Address(c.address()),
                            data,
                            c.pitch(),
                            c.spacing(),
                            count,
                            compute,
                            cublas.CUBLAS_GEMM_DEFAULT));
        }
    }

    private static int operation(Matrices matrices) {
        return matrices.byRows() ? cublas.CUBLAS_OP_N : cublas.CUBLAS_OP_T;
    }

    private static Pointer scalar(DType type, double value) {
        return type == DType.FLOAT64 ? new DoublePointer(1L).put(value) : new FloatPointer(1L).put((float) value);
    }

    private static int dataType(DType type) {
        return switch (type) {
            case FLOAT16 -> cudart.CUDA_R_16F;
            case BFLOAT16 -> cudart.CUDA_R_16BF;
            case FLOAT32 -> cudart.CUDA_R_32F;
            case FLOAT64 -> cudart.CUDA_R_64F;
            default -> throw new IllegalArgumentException(type + " is no floating-point type");
        };
    }

    private static cublasContext handle(long handle) {
        return new cublasContext(new Address(handle));
    }

    private static void check(String call, int status) {
        if (status != cublas.CUBLAS_STATUS_SUCCESS) {
            throw new CudaException(
                    call,
                    status,
                    cublas.cublasGetStatusName(status).getString(),
                    cublas.cublasGetStatusString(status).getString());
        }
    }

    private static final class Address extends Pointer {
        Address(long value) {
            address = value;
        }
    }
}
