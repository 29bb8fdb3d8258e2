package io.warpbay.array;

import org.osgi.annotation.versioning.ProviderType;

/**
 * The array standard's {@code fft} extension. On a GPU the transforms need the cuFFT bundle. They take integers as
 * float64, and half precision as float32.
 */
@ProviderType
public interface FourierTransforms {
    /** Returns the discrete Fourier transform along the last axis. */
    NDArray fft();

    /** As {@link #fft()}, with options. */
    NDArray fft(FftOptions options);

    /** Returns the inverse of {@link #fft()}. */
    NDArray ifft();

    /** As {@link #ifft()}, with options. */
    NDArray ifft(FftOptions options);

    /** Returns the discrete Fourier transform over all axes. */
    NDArray fftn();

    /** As {@link #fftn()}, with options. */
    NDArray fftn(FftOptions options);

    /** Returns the inverse of {@link #fftn()}. */
    NDArray ifftn();

    /** As {@link #ifftn()}, with options. */
    NDArray ifftn(FftOptions options);

    /** Returns the half of {@link #fft()} that a real signal does not repeat. */
    NDArray rfft();

    /** As {@link #rfft()}, with options. */
    NDArray rfft(FftOptions options);

    /** Returns the inverse of {@link #rfft()}, with an even length. */
    NDArray irfft();

    /** As {@link #irfft()}, with options. */
    NDArray irfft(FftOptions options);

    /** Returns the half of {@link #fftn()}, along the last axis, that a real signal does not repeat. */
    NDArray rfftn();

    /** As {@link #rfftn()}, with options. */
    NDArray rfftn(FftOptions options);

    /** Returns the inverse of {@link #rfftn()}, with an even last length. */
    NDArray irfftn();

    /** As {@link #irfftn()}, with options. */
    NDArray irfftn(FftOptions options);

    /** Returns the real transform of a Hermitian signal, of which this is the first half. */
    NDArray hfft();

    /** As {@link #hfft()}, with options. */
    NDArray hfft(FftOptions options);

    /** Returns the inverse of {@link #hfft()}. */
    NDArray ihfft();

    /** As {@link #ihfft()}, with options. */
    NDArray ihfft(FftOptions options);

    /** Returns a spectrum with its zero frequency moved to the middle of some axes, or else of all. */
    NDArray fftshift(int... axes);

    /** Returns the inverse of {@link #fftshift}. */
    NDArray ifftshift(int... axes);
}
