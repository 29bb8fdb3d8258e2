package io.warpbay.cublas;

import io.warpbay.array.DType;
import io.warpbay.array.Triangle;
import io.warpbay.blas.Epilogue;
import io.warpbay.internal.library.Binding;
import io.warpbay.internal.library.Plan;
import io.warpbay.internal.remote.Crosses;

/** The functions of cuBLAS and cuBLASLt. Each array comes as its address, and how it lies. */
public interface Cublas extends Binding {
    /** Gives the work that a directed handle enqueues next its scratch memory. */
    @Crosses(Crosses.Way.ONE_WAY)
    void lend(long handle, long workspace, long bytes);

    /** Computes {@code c = alpha * a * b + beta * c} for {@code count} triples. */
    void gemm(long handle, Product product, double alpha, double beta, long count, long a, long b, long c);

    /** Overwrites {@code b}, which is by rows, with the solution. */
    void trsm(long handle, DType type, Triangle triangle, Strided aLies, long a, Strided bLies, long b);

    /** Updates a triangle of {@code c}. */
    void syrk(
            long handle,
            DType type,
            Triangle triangle,
            double alpha,
            Strided aLies,
            long a,
            double beta,
            Strided cLies,
            long c);

    /** Writes the dot product to the device. */
    void dot(long handle, DType type, long length, long x, long xStep, long y, long yStep, long result);

    /** Adds a multiple of {@code x} to {@code y}. */
    void axpy(long handle, DType type, long length, double alpha, long x, long xStep, long y, long yStep);

    /** Writes the norm to the device. */
    void nrm2(long handle, DType type, long length, long x, long xStep, long result);

    /** Chooses a kernel for a product with a bias, whose factors' addresses are multiples of {@code alignment}. */
    LinearPlan planLinear(long handle, Product product, Epilogue epilogue, int alignment, long mostWorkspace);

    /** The form of a matrix product, whose {@code c} is by rows. */
    record Product(DType type, boolean tf32, Strided a, Strided b, Strided c) {}

    /** A product with a bias and an epilogue. */
    interface LinearPlan extends Plan {
        /** Enqueues it. */
        void run(long handle, long stream, long a, long b, long bias, long c, long workspace);
    }
}
