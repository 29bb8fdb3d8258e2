package io.warpbay.cpu.math;

import io.warpbay.array.NDArray;
import io.warpbay.internal.backend.Parts;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.AxesFft;
import org.jtransforms.fft.DoubleFFT_1D;
import org.visnow.jlargearrays.ConcurrencyUtils;

/** Fourier transforms along the last axis, through JTransforms. */
final class JavaTransforms implements AxesFft.Batches {
    static {
        // Its pool of threads would outlive the bundle. This copy of the library is the bundle's own.
        ConcurrencyUtils.setNumberOfThreads(1);
    }

    @Override
    public void transform(NDArray source, NDArray target, long[] lengths, boolean inverse) {
        int length = (int) lengths[0];
        int given = (int) Axes.length(source, -1);
        int wanted = (int) Axes.length(target, -1);
        int in = Parts.count(source.dtype());
        int out = Parts.count(target.dtype());
        double[] values = Doubles.of(source);
        double[] results = new double[Math.toIntExact(target.size() * out)];
        double[] line = new double[2 * length];
        DoubleFFT_1D plan = new DoubleFFT_1D(length);
        for (int row = 0; row < source.size() / given; row++) {
            for (int i = 0; i < length; i++) {
                // The missing half of a spectrum mirrors the other.
                int at = (row * given + (i < given ? i : length - i)) * in;
                line[2 * i] = values[at];
                line[2 * i + 1] = in == 1 ? 0 : i < given ? values[at + 1] : -values[at + 1];
            }
            if (inverse) {
                plan.complexInverse(line, false);
            } else {
                plan.complexForward(line);
            }
            for (int i = 0; i < wanted; i++) {
                System.arraycopy(line, 2 * i, results, (row * wanted + i) * out, out);
            }
        }
        Doubles.write(results, target);
    }
}
