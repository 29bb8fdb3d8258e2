package io.warpbay.engine.ops.signal;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.array.WindowFunctions;
import io.warpbay.internal.math.Temporaries;
import java.util.function.UnaryOperator;

/** Implements {@link WindowFunctions}. */
public interface WindowOps extends Scope {
    @Override
    default NDArray hanning(long length) {
        return window(length, x -> cosine(x, 1, 0.5).add(0.5));
    }

    @Override
    default NDArray hamming(long length) {
        return window(length, x -> cosine(x, 1, 0.46).add(0.54));
    }

    @Override
    default NDArray blackman(long length) {
        return window(length, x -> cosine(x, 1, 0.5).add(0.42).add(cosine(x, 2, 0.08)));
    }

    @Override
    default NDArray bartlett(long length) {
        return window(length, x -> x.abs().rsubtract(1));
    }

    @Override
    default NDArray kaiser(long length, double beta) {
        double size = Math.abs(beta);
        if (!(size <= 700)) {
            throw new IllegalArgumentException(
                    "Kaiser's beta must be at most 700, not " + beta + "; usual ones are 5 to 14");
        }
        return window(length, x -> {
            // Bessel's I0(z) is the mean of exp(z cos t) over a half circle, for which so many points give all digits.
            long points = 16 + (long) (5 * Math.sqrt(size));
            NDArray cosines = x.scope()
                    .arange(points)
                    .add(0.5)
                    .multiply(Math.PI / (double) points)
                    .cos()
                    .multiply(size);
            return x.square()
                    .rsubtract(1)
                    .sqrt()
                    .expandDims(1)
                    .multiply(cosines)
                    .exp()
                    .sum(1)
                    .divide(cosines.exp().sum());
        });
    }

    /** Applies a function to places from -1 to 1. */
    private NDArray window(long length, UnaryOperator<NDArray> function) {
        if (length < 2) {
            return ones(DType.FLOAT64, Math.max(0, length));
        }
        try (Temporaries temps = Temporaries.in(this)) {
            return temps.keep(
                    function.apply(temps.scope().arange(1 - length, length, 2).divide(length - 1)));
        }
    }

    private static NDArray cosine(NDArray x, int harmonic, double amplitude) {
        return x.multiply(harmonic * Math.PI).cos().multiply(amplitude);
    }
}
