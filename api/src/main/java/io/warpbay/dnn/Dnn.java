package io.warpbay.dnn;

import io.warpbay.array.NDArray;
import org.osgi.annotation.versioning.ProviderType;

/**
 * cuDNN as a service. The arrays of a call are on one GPU and of one floating-point type, and may be views. Images have
 * a batch axis, channels, and two or three spatial axes. A backward method takes {@code dy}, the gradient at its
 * forward method's result.
 *
 * <p>The first call with new shapes chooses a plan, which can take a second; later calls find it cached.
 */
@ProviderType
public interface Dnn {
    /**
     * Returns the cross-correlation of images with filters, which are shaped as images whose batch is the result's
     * channels.
     */
    NDArray convolve(NDArray x, NDArray weights, Convolution convolution);

    /** Returns the gradient at the images of {@link #convolve}, which had the given shape. */
    NDArray convolveBackwardData(long[] shape, NDArray weights, NDArray dy, Convolution convolution);

    /** Returns the gradient at the weights of {@link #convolve}, which had the given shape. */
    NDArray convolveBackwardWeights(NDArray x, long[] shape, NDArray dy, Convolution convolution);

    /** Returns one value for each window of each channel. */
    NDArray pool(NDArray x, Pooling pooling);

    /** Returns the gradient at the images of {@link #pool}. */
    NDArray poolBackward(NDArray x, NDArray dy, Pooling pooling);

    /**
     * Normalises each channel by its own mean and variance, as in training. The scale and the bias have a value for
     * each channel, in any floating-point type.
     */
    Normalized batchNorm(NDArray x, NDArray scale, NDArray bias, double epsilon, Channels channels);

    /** Normalises each channel by a given mean and variance, as in inference. */
    NDArray batchNorm(
            NDArray x, NDArray scale, NDArray bias, NDArray mean, NDArray variance, double epsilon, Channels channels);

    /** Returns the gradients at the inputs of the training form of {@code batchNorm}, which gave {@code forward}. */
    NormGradients batchNormBackward(NDArray x, NDArray scale, Normalized forward, NDArray dy, Channels channels);

    /** Returns {@code exp(x)}, scaled to a sum of one along an axis. */
    NDArray softmax(NDArray x, int axis);

    /** Returns the gradient at the input of {@link #softmax}, which gave {@code y}. */
    NDArray softmaxBackward(NDArray y, NDArray dy, int axis);

    /** Returns a function of each value. */
    NDArray activate(NDArray x, Activation function);

    /** Returns the gradient at the input of {@link #activate}. */
    NDArray activateBackward(NDArray x, NDArray dy, Activation function);

    /**
     * Returns {@code softmax(q * transpose(k) / sqrt(depth)) * v}, for arrays of the shape [batch, heads, positions,
     * depth].
     *
     * @param causal whether query {@code i} sees only the keys up to {@code i}
     */
    NDArray attention(NDArray q, NDArray k, NDArray v, boolean causal);

    /**
     * Returns a service whose convolutions may round float32 factors to TF32's ten bits, which is several times faster
     * from capability 8.0 on.
     */
    Dnn withTf32();

    /**
     * The normalised images; and for each channel, in at least single precision, its mean and {@code 1 / sqrt(variance
     * + epsilon)}.
     */
    record Normalized(NDArray y, NDArray mean, NDArray inverseDeviation) {}

    /** The gradients at a normalisation's images and, in at least single precision, at its scale and bias. */
    record NormGradients(NDArray dx, NDArray dscale, NDArray dbias) {}
}
