package io.warpbay.cpu.services;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Triangle;
import io.warpbay.blas.Blas;
import io.warpbay.blas.Epilogue;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.BlasShapes;
import io.warpbay.internal.math.Matrices;
import io.warpbay.internal.math.Temporaries;
import io.warpbay.internal.math.Types;

/** {@link Blas} through {@code matmul}. */
public final class CpuBlas implements Blas {
    @Override
    public void gemm(double alpha, NDArray a, NDArray b, double beta, NDArray c) {
        BlasShapes.product(a, b, c);
        try (Temporaries temps = Temporaries.on(c, a, b)) {
            temps.borrow(c)
                    .assign(updated(alpha, precise(temps, a).matmul(precise(temps, b)), beta, precise(temps, c)));
        }
    }

    @Override
    public void gemv(double alpha, NDArray a, NDArray x, double beta, NDArray y) {
        try (Temporaries temps = Temporaries.on(a, x, y)) {
            gemm(alpha, a, temps.borrow(x).expandDims(-1), beta, temps.borrow(y).expandDims(-1));
        }
    }

    @Override
    public void syrk(Triangle triangle, double alpha, NDArray a, double beta, NDArray c) {
        BlasShapes.update(a, c);
        try (Temporaries temps = Temporaries.on(a, c)) {
            NDArray factor = precise(temps, a);
            NDArray inside = Matrices.triangle(
                    temps.scope().ones(DType.INT8, Matrices.side(c), Matrices.side(c)), requireNonNull(triangle), true);
            temps.borrow(c)
                    .assign(inside.where(
                            updated(alpha, factor.matmul(factor.matrixTranspose()), beta, precise(temps, c)), c));
        }
    }

    @Override
    public NDArray trsm(Triangle triangle, NDArray a, NDArray b) {
        BlasShapes.solve(a, b);
        try (Temporaries temps = Temporaries.on(a, b)) {
            NDArray x = Matrices.broadcast(precise(temps, b), Matrices.stackOf(a, b))
                    .copy()
                    .eval();
            if (requireNonNull(triangle) == Triangle.LOWER) {
                substitute(precise(temps, a).eval(), x);
            } else {
                substitute(precise(temps, a).eval().flip(-2, -1), x.flip(-2));
            }
            return temps.keep(temps.borrow(x, a.dtype()));
        }
    }

    @Override
    public NDArray dot(NDArray x, NDArray y) {
        DType type = BlasShapes.vectors("dot", x, y);
        try (Temporaries temps = Temporaries.on(x, y)) {
            return temps.keep(precise(temps, x).vecdot(precise(temps, y)).astype(type));
        }
    }

    @Override
    public void axpy(double alpha, NDArray x, NDArray y) {
        BlasShapes.vectors("axpy", x, y);
        try (Temporaries temps = Temporaries.on(x, y)) {
            temps.borrow(y).assign(precise(temps, x).multiply(alpha).add(y));
        }
    }

    @Override
    public NDArray nrm2(NDArray x) {
        BlasShapes.vectors("nrm2", x);
        return x.vectorNorm(2.0);
    }

    @Override
    public NDArray linear(NDArray x, NDArray weights, NDArray bias, Epilogue epilogue) {
        BlasShapes.linear(x, weights, bias);
        try (Temporaries temps = Temporaries.on(x, weights, bias)) {
            NDArray sums = precise(temps, x).matmul(precise(temps, weights)).add(bias);
            NDArray result = switch (epilogue) {
                case NONE -> sums;
                case RELU -> sums.maximum(0);
                case GELU -> sums.geluTanh();
            };
            return temps.keep(result.astype(x.dtype()));
        }
    }

    @Override
    public Blas withTf32() {
        return this;
    }

    private static NDArray updated(double alpha, NDArray product, double beta, NDArray old) {
        return beta == 0 ? product.multiply(alpha) : product.multiply(alpha).add(old.multiply(beta));
    }

    /** Solves with a lower triangle in place, by halves, so that most of the work is in products. */
    private static void substitute(NDArray lower, NDArray x) {
        long half = Matrices.rows(lower) / 2;
        try (Temporaries temps = Temporaries.on(lower, x)) {
            NDArray a = temps.borrow(lower);
            NDArray all = temps.borrow(x);
            if (half == 0) {
                all.assign(all.divide(a.diagonal().expandDims(-1)));
                return;
            }
            NDArray top = Axes.cut(all, -2, Index.to(half));
            NDArray bottom = Axes.cut(all, -2, Index.from(half));
            substitute(a.slice(Index.ellipsis(), Index.to(half), Index.to(half)), top);
            bottom.assign(bottom.subtract(a.slice(Index.ellipsis(), Index.from(half), Index.to(half))
                            .matmul(top))
                    .eval());
            substitute(a.slice(Index.ellipsis(), Index.from(half), Index.from(half)), bottom);
        }
    }

    private static NDArray precise(Temporaries temps, NDArray array) {
        return temps.borrow(array, Types.precise(array.dtype()));
    }
}
