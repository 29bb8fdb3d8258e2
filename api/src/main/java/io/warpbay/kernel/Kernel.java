package io.warpbay.kernel;

import io.warpbay.array.NDArray;
import org.osgi.annotation.versioning.ProviderType;

/** A kernel in CUDA C or in Java. It runs on any GPU of the machine, from any thread, and needs no closing. */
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
     * bounds is up to the kernel. {@link JavaKernels} says what a Java method's parameters take.
     *
     * @throws IllegalArgumentException if the arguments do not match the kernel's parameters
     */
    void launch(Grid grid, Object... arguments);

    /**
     * As {@link #launch}, on a 1-d grid of at least so many threads, in blocks of the size that occupies the GPU best.
     */
    void launchOver(long threads, Object... arguments);

    /** Returns its code for the machine's first GPU. */
    KernelCode code();
}
