package io.warpbay.cublas;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.NDArray;
import io.warpbay.array.Triangle;
import io.warpbay.blas.Blas;
import io.warpbay.blas.Epilogue;
import io.warpbay.internal.library.LibraryGateway;
import io.warpbay.internal.math.BlasShapes;
import io.warpbay.internal.math.Temporaries;

/** Checks the operands' types, and hands each job to the class that knows its shapes. */
record CublasService(LibraryGateway<Cublas> gateway, RecentProducts recent, boolean tf32) implements Blas {
    @Override
    public void gemm(double alpha, NDArray a, NDArray b, double beta, NDArray c) {
        BlasShapes.product(a, b, c);
        gateway.run(c.device(), call -> new Gemm(call, recent, tf32).run(alpha, a, b, beta, c));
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
        gateway.run(c.device(), call -> new Triangular(call, triangle).update(alpha, a, beta, c));
    }

    @Override
    public NDArray trsm(Triangle triangle, NDArray a, NDArray b) {
        BlasShapes.solve(a, b);
        return gateway.get(a.device(), call -> new Triangular(call, triangle).solve(a, b));
    }

    @Override
    public NDArray dot(NDArray x, NDArray y) {
        return gateway.get(x.device(), call -> new Vectors(call).dot(x, y));
    }

    @Override
    public void axpy(double alpha, NDArray x, NDArray y) {
        gateway.run(x.device(), call -> new Vectors(call).axpy(alpha, x, y));
    }

    @Override
    public NDArray nrm2(NDArray x) {
        return gateway.get(x.device(), call -> new Vectors(call).nrm2(x));
    }

    @Override
    public NDArray linear(NDArray x, NDArray weights, NDArray bias, Epilogue epilogue) {
        BlasShapes.linear(x, weights, bias);
        return gateway.get(x.device(), call -> new Linear(call, tf32).run(x, weights, bias, requireNonNull(epilogue)));
    }

    @Override
    public Blas withTf32() {
        return new CublasService(gateway, recent, true);
    }
}
