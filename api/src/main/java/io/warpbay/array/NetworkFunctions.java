package io.warpbay.array;

import org.osgi.annotation.versioning.ProviderType;

/**
 * The layers of neural networks, as PyTorch defines them. They take real values, compute in at least single precision,
 * and fuse as other operations do.
 *
 * @since 1.1
 */
@ProviderType
public interface NetworkFunctions {

    /** Returns {@code (x - mean) / sqrt(var + epsilon)} along the last axis. */
    NDArray layerNorm(double epsilon);

    /** As {@link #layerNorm(double)}, times a weight and plus a bias for each position on that axis. */
    NDArray layerNorm(NDArray weight, NDArray bias, double epsilon);

    /** Returns {@code x / sqrt(mean(x * x) + epsilon)} along the last axis. */
    NDArray rmsNorm(double epsilon);

    /** As {@link #rmsNorm(double)}, times a weight for each position on that axis. */
    NDArray rmsNorm(NDArray weight, double epsilon);

    /** Returns {@code x * ndtr(x)}. */
    NDArray gelu();

    /** Returns the approximation of {@link #gelu} through {@code tanh}. */
    NDArray geluTanh();

    /** Returns {@code x * expit(x)}. */
    NDArray silu();

    /** Returns the logarithm of {@link NDArray#softmax}, also where that would underflow. */
    NDArray logSoftmax(int axis);

    /** As {@link #attention(NDArray, NDArray, AttentionOptions)}, with no mask. */
    NDArray attention(NDArray keys, NDArray values);

    /**
     * Returns {@code softmax(scale * this * transpose(keys) + bias) * values}, for the shapes [..., m, d], [..., n, d]
     * and [..., n, e] in one type. A query that sees no key gives zeros.
     *
     * <p>With the leading axes [batch, heads], half precision and cuDNN, one kernel does it without storing the scores.
     */
    NDArray attention(NDArray keys, NDArray values, AttentionOptions options);
}
