package io.warpbay.kernel;

import io.warpbay.array.NDArray;
import org.osgi.annotation.versioning.ProviderType;

/** A compiled CUDA C kernel. It runs on any GPU of the machine, from any thread, and needs no closing. */
@ProviderType
public interface Kernel {
    /** Returns the name that it was compiled by. */
    String name();

    /**
     * Enqueues the kernel on the stream of the most recently opened of its arrays' scopes.
     *
     * <p>A pointer parameter takes a contiguous {@link NDArray} of the type pointed to. The kernel may write it unless
     * it is {@code const}. An integer parameter takes any Java integer that fits, {@code float} a {@link Float},
     * {@code double} a {@link Double} or {@link Float}, and {@code bool} a {@link Boolean}. Staying within the arrays'
     * bounds is up to the kernel.
     *
     * @throws IllegalArgumentException if the arguments do not match the kernel's parameters
     */
    void launch(Grid grid, Object... arguments);
}
