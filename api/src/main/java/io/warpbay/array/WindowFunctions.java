package io.warpbay.array;

import org.osgi.annotation.versioning.ProviderType;

/**
 * NumPy's symmetric windows, as float64. For a periodic one, as spectra use, ask for one more value and leave the last
 * out.
 *
 * @since 1.1
 */
@ProviderType
public interface WindowFunctions {
    /** Returns Hann's raised cosine. */
    NDArray hanning(long length);

    /** Returns Hamming's raised cosine. */
    NDArray hamming(long length);

    /** Returns Blackman's sum of cosines. */
    NDArray blackman(long length);

    /** Returns a triangle whose ends are zero. */
    NDArray bartlett(long length);

    /** Returns Kaiser's window, which is the narrower the greater {@code beta} is. */
    NDArray kaiser(long length, double beta);
}
