package io.warpbay.blas;

import io.warpbay.array.NDArray;
import io.warpbay.array.Triangle;
import org.osgi.annotation.versioning.ProviderType;

/**
 * cuBLAS and cuBLASLt as a service, which serves {@code matmul} too.
 *
 * <p>The arrays of a call are on one GPU, and of one floating-point or complex type. Any may be a view, and they may
 * overlap. Axes before a matrix's two, or a vector's one, make a stack, and stacks broadcast. With a {@code beta} of
 * zero, the output is not read.
 */
@ProviderType
public interface Blas {
    /** Computes {@code c = alpha * a * b + beta * c} in place. */
    void gemm(double alpha, NDArray a, NDArray b, double beta, NDArray c);

    /** Computes {@code y = alpha * a * x + beta * y} in place, for vectors {@code x} and {@code y}. */
    void gemv(double alpha, NDArray a, NDArray x, double beta, NDArray y);

    /** Computes {@code c = alpha * a * transpose(a) + beta * c} in one triangle, and leaves the other as it is. */
    void syrk(Triangle triangle, double alpha, NDArray a, double beta, NDArray c);

    /**
     * Returns the {@code x} for which {@code a * x} is {@code b}, where only one triangle of {@code a} is read. A zero
     * on its diagonal gives infinities.
     */
    NDArray trsm(Triangle triangle, NDArray a, NDArray b);

    /** Returns the sum of {@code conj(x) * y}, for two 1-d arrays. */
    NDArray dot(NDArray x, NDArray y);

    /** Computes {@code y = alpha * x + y} in place, for two 1-d arrays. */
    void axpy(double alpha, NDArray x, NDArray y);

    /** Returns the Euclidean norm of a 1-d array, without overflow on the way. */
    NDArray nrm2(NDArray x);

    /**
     * Returns the epilogue of {@code x * weights + bias}, for real rows {@code x} with any leading axes, one matrix,
     * and one bias for each of its columns.
     */
    NDArray linear(NDArray x, NDArray weights, NDArray bias, Epilogue epilogue);

    /**
     * Returns a service whose products may round single-precision factors to TF32's ten bits, which is several times
     * faster from capability 8.0 on.
     */
    Blas withTf32();
}
