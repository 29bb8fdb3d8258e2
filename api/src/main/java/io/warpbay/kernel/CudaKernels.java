package io.warpbay.kernel;

import org.osgi.annotation.versioning.ProviderType;

/** The service that compiles CUDA C. It is registered only where there is a GPU and a toolkit. */
@ProviderType
public interface CudaKernels {
    /**
     * Compiles a {@code __global__} function. The source may include the toolkit's headers, if it has any.
     *
     * @param name the function as C++ names it, such as {@code saxpy}, {@code solver::step} or {@code scale<float>}
     * @throws KernelCompilationException if the source has an error, or no such kernel
     */
    Kernel compile(String source, String name);
}
