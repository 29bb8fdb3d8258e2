package io.warpbay.internal.math;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.blas.Blas;
import java.util.stream.Stream;

/** The checks of {@link Blas}'s operands, which are the same on every device. */
public final class BlasShapes {
    private BlasShapes() {}

    /** Checks those of {@code gemm}. */
    public static void product(NDArray a, NDArray b, NDArray c) {
        Types.common("gemm", a, b, c);
        if (Math.min(a.ndim(), b.ndim()) < 2
                || c.ndim() < Math.max(a.ndim(), b.ndim())
                || Matrices.columns(a) != Matrices.rows(b)
                || Matrices.rows(a) != Matrices.rows(c)
                || Matrices.columns(b) != Matrices.columns(c)) {
            throw new IllegalArgumentException(
                    "A product needs the shapes [..., m, k], [..., k, n] and [..., m, n], but got "
                            + Axes.shapesOf(a, b, c));
        }
    }

    /** Checks those of {@code syrk}. */
    public static void update(NDArray a, NDArray c) {
        Types.common("syrk", a, c);
        if (Matrices.rows(a) != Matrices.side(c)) {
            throw new IllegalArgumentException(
                    "syrk needs the shapes [..., n, k] and [..., n, n], but got " + Axes.shapesOf(a, c));
        }
    }

    /** Checks those of {@code trsm}. */
    public static void solve(NDArray a, NDArray b) {
        Types.common("trsm", a, b);
        if (Matrices.side(a) != Matrices.rows(b)) {
            throw new IllegalArgumentException(
                    "trsm needs the shapes [..., n, n] and [..., n, k], but got " + Axes.shapesOf(a, b));
        }
    }

    /** Checks those of {@code linear}. */
    public static void linear(NDArray x, NDArray weights, NDArray bias) {
        Types.commonReal("linear", x, weights, bias);
        if (x.ndim() == 0
                || weights.ndim() != 2
                || bias.ndim() != 1
                || Axes.length(x, -1) != Matrices.rows(weights)
                || bias.size() != Matrices.columns(weights)) {
            throw new IllegalArgumentException(
                    "linear needs the shapes [..., k], [k, n] and [n], but got " + Axes.shapesOf(x, weights, bias));
        }
    }

    /** Checks those of a function of vectors, and returns their type. */
    public static DType vectors(String function, NDArray... vectors) {
        if (Stream.of(vectors).anyMatch(vector -> vector.ndim() != 1 || vector.size() != vectors[0].size())) {
            throw new IllegalArgumentException(function + " needs 1-d arrays of one length, but got "
                    + Axes.shapesOf(vectors) + "; reshape them to -1");
        }
        return Types.common(function, vectors);
    }
}
