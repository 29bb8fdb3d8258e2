package io.warpbay.cpu.device;

import io.warpbay.array.LinearAlgebra;
import io.warpbay.array.NDArray;
import io.warpbay.cpu.linalg.JavaFactorizations;
import io.warpbay.internal.math.Factorizations;
import io.warpbay.internal.math.Matrices;

/** Chooses at each call between plain Java and an optional bundle, which may come and go. */
record CpuFactorizations(CpuDevice cpu) implements Factorizations {
    @Override
    public NDArray solve(NDArray a, NDArray b) {
        return chosen(a, Matrices.columns(b)).solve(a, b);
    }

    @Override
    public Pivoted lu(NDArray a) {
        return chosen(a, 0).lu(a);
    }

    @Override
    public NDArray cholesky(NDArray a) {
        return chosen(a, 0).cholesky(a);
    }

    @Override
    public LinearAlgebra.Qr qr(NDArray a, long columns) {
        return chosen(a, columns).qr(a, columns);
    }

    @Override
    public LinearAlgebra.Svd svd(NDArray a, long columns) {
        return chosen(a, columns).svd(a, columns);
    }

    @Override
    public LinearAlgebra.Eigh eigh(NDArray a, boolean vectors) {
        return chosen(a, 0).eigh(a, vectors);
    }

    private Factorizations chosen(NDArray a, long columns) {
        return cpu.algebra()
                .flatMap(algebra -> algebra.forStack(a, Math.max(columns, Matrices.columns(a))))
                .orElseGet(JavaFactorizations::new);
    }
}
