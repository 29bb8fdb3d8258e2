package io.warpbay.engine.ops.linalg;

import io.warpbay.array.NDArray;
import io.warpbay.blas.Blas;
import io.warpbay.blas.Epilogue;
import io.warpbay.dnn.Dnn;
import io.warpbay.engine.scope.ArrayScope;
import io.warpbay.engine.scope.GraphArray;
import io.warpbay.engine.scope.Libraries;
import io.warpbay.internal.array.FusedAttention;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.device.Lease;
import io.warpbay.internal.math.Matrices;
import io.warpbay.internal.math.Types;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Enqueues products now, in a library where the device has one. Results go to the scope of the first operand. */
public final class Products {
    private Products() {}

    /** Computes one of a schedule's calls. The result may be deferred, and need not be row-major. */
    public static NDArray compute(Op call, List<NDArray> operands, double[] constants) {
        NDArray a = operands.get(0);
        NDArray b = operands.get(1);
        return switch (call) {
            case MATMUL -> matmul(a, b);
            case LINEAR -> linear(a, b, operands.get(2));
            case ATTENTION -> MatchedAttention.of(operands, constants).compute().permuteDims(0, 2, 1, 3);
            default -> throw new AssertionError(call + " is no call of a library");
        };
    }

    /** Multiplies stacks that have the same type and leading axes, and are not empty. */
    static NDArray matmul(NDArray a, NDArray b) {
        return matmul(GraphArray.of(a).workScope(), a, b);
    }

    /** As {@link #matmul(NDArray, NDArray)}, with the result in a scope. Only complex stacks leave temporaries. */
    static NDArray matmul(ArrayScope scope, NDArray a, NDArray b) {
        long[] shape = a.shape();
        shape[shape.length - 1] = Matrices.columns(b);
        GraphArray product = scope.scratch(a.dtype(), shape);
        try {
            if (!isSmall(a, b) && inLibrary(scope, a, b, product)) {
                return product;
            }
            if (a.dtype().isComplex()) {
                NDArray real = matmul(a.real(), b.real()).subtract(matmul(a.imag(), b.imag()));
                return product.assign(real.complex(matmul(a.real(), b.imag()).add(matmul(a.imag(), b.real()))));
            }
            try (Lease lease = product.lease(List.of(a, b), List.of(product))) {
                lease.queue()
                        .matmul(
                                lease.read().get(0),
                                lease.read().get(1),
                                lease.written().get(0));
            }
            return product;
        } catch (RuntimeException e) {
            product.close();
            throw e;
        }
    }

    /** Tells whether one block of the device's own kernel is done with a product before a library has planned it. */
    static boolean isSmall(NDArray a, NDArray b) {
        int longest = 64;
        return a.ndim() == 2
                && b.ndim() == 2
                && a.dtype().isFloating()
                && Math.max(Matrices.rows(a), Math.max(Matrices.rows(b), Matrices.columns(b))) <= longest;
    }

    private static boolean inLibrary(ArrayScope scope, NDArray a, NDArray b, NDArray product) {
        return Types.isInexact(a.dtype())
                && scope.engine()
                        .libraries()
                        .attempt(Blas.class, scope.device(), blas -> {
                            blas.gemm(1, a, b, 0, product);
                            return product;
                        })
                        .isPresent();
    }

    private static NDArray linear(NDArray x, NDArray weights, NDArray bias) {
        return librariesOf(x)
                .attempt(Blas.class, x.device(), blas -> blas.linear(x, weights, bias, Epilogue.NONE))
                .orElseGet(() -> matmul(x, weights).add(bias));
    }

    /** Applies {@link FusedAttention#attend}, if the queries' device has a library for it. */
    public static Optional<NDArray> attention(
            NDArray queries, NDArray keys, NDArray values, double scale, boolean causal, Optional<NDArray> bias) {
        return librariesOf(queries)
                .attempt(
                        Dnn.class,
                        queries.device(),
                        dnn -> ((FusedAttention) dnn).attend(queries, keys, values, scale, causal, bias))
                .flatMap(Function.identity());
    }

    private static Libraries librariesOf(NDArray array) {
        return GraphArray.of(array).scope().engine().libraries();
    }
}
