/** Fourier transforms through cuFFT. */
@Export
@Version("1.0.0")
@NullMarked
package io.warpbay.fft;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
