package io.warpbay.fft;

import io.warpbay.array.FftOptions;
import io.warpbay.array.FourierTransforms;
import io.warpbay.array.NDArray;
import org.osgi.annotation.versioning.ProviderType;

/**
 * cuFFT as a service. It also stands behind {@link FourierTransforms} on a GPU. Without axes, a transform runs over
 * all.
 */
@ProviderType
public interface Fft {
    /** See {@link FourierTransforms#fftn()}. */
    NDArray fft(NDArray signal, FftOptions options);

    /** See {@link FourierTransforms#ifftn()}. */
    NDArray ifft(NDArray spectrum, FftOptions options);

    /** See {@link FourierTransforms#rfftn()}. */
    NDArray rfft(NDArray signal, FftOptions options);

    /** See {@link FourierTransforms#irfftn()}. */
    NDArray irfft(NDArray spectrum, FftOptions options);
}
