package io.warpbay.blas;

import io.warpbay.array.NDArray;
import org.osgi.annotation.versioning.ProviderType;

/** cuBLAS as a service. It is registered only where the toolkit has the library, and then serves {@code matmul} too. */
@ProviderType
public interface Blas {
    /**
     * Computes {@code c = alpha * a * b + beta * c} in place. With a {@code beta} of zero, {@code c} is not read.
     *
     * <p>All three are matrices or stacks of matrices, of one floating-point type, on one GPU. The leading axes of
     * {@code a} and {@code b} broadcast to those of {@code c}. Any of them may be a view, and they may overlap.
     */
    void gemm(double alpha, NDArray a, NDArray b, double beta, NDArray c);
}
