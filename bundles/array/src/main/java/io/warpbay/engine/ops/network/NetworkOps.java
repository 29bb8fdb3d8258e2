package io.warpbay.engine.ops.network;

import io.warpbay.array.AttentionOptions;
import io.warpbay.array.NDArray;
import io.warpbay.array.NetworkFunctions;
import io.warpbay.engine.expression.Promotion;
import io.warpbay.engine.ops.elementwise.ComplexFunctions;
import io.warpbay.engine.scope.ArrayCore;
import io.warpbay.engine.scope.GraphArray;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Temporaries;
import io.warpbay.internal.math.Types;
import java.util.function.UnaryOperator;

/** Implements {@link NetworkFunctions}. */
public interface NetworkOps extends ArrayCore {
    @Override
    default NDArray layerNorm(double epsilon) {
        return layer("layerNorm", x -> standardised(x, epsilon));
    }

    @Override
    default NDArray layerNorm(NDArray weight, NDArray bias, double epsilon) {
        return layer(
                "layerNorm",
                x -> standardised(x, epsilon).multiply(perColumn(weight, x)).add(perColumn(bias, x)),
                weight,
                bias);
    }

    @Override
    default NDArray rmsNorm(double epsilon) {
        return layer("rmsNorm", x -> normalised(x, epsilon));
    }

    @Override
    default NDArray rmsNorm(NDArray weight, double epsilon) {
        return layer("rmsNorm", x -> normalised(x, epsilon).multiply(perColumn(weight, x)), weight);
    }

    @Override
    default NDArray gelu() {
        return layer("gelu", x -> gated(x, x.ndtr()));
    }

    /** {@code (1 + tanh(u)) / 2} is {@code expit(2u)}, which keeps the digits of the lower tail. */
    @Override
    default NDArray geluTanh() {
        return layer(
                "geluTanh",
                x -> gated(
                        x,
                        x.square()
                                .multiply(0.044715)
                                .add(1)
                                .multiply(x)
                                .multiply(Math.sqrt(8 / Math.PI))
                                .expit()));
    }

    @Override
    default NDArray silu() {
        return layer("silu", x -> gated(x, x.expit()));
    }

    @Override
    default NDArray logSoftmax(int axis) {
        return layer("logSoftmax", x -> {
            if (Axes.length(x, axis) == 0 || size() == 0) {
                return x;
            }
            NDArray shifted = x.subtract(x.max(axis).expandDims(axis));
            return shifted.subtract(GraphArray.of(shifted.exp())
                    .total(Reduction.LOG_OF_SUM, 1, new int[] {axis})
                    .expandDims(axis));
        });
    }

    @Override
    default NDArray attention(NDArray keys, NDArray values) {
        return attention(keys, values, AttentionOptions.DEFAULT);
    }

    @Override
    default NDArray attention(NDArray keys, NDArray values, AttentionOptions options) {
        return MaskedAttention.of(this, keys, values, options);
    }

    private NDArray layer(String name, UnaryOperator<NDArray> function, NDArray... parameters) {
        if (dtype().isComplex()) {
            throw ComplexFunctions.refusal(name);
        }
        try (Temporaries temps = Temporaries.on(this, parameters)) {
            return temps.keep(
                    function.apply(temps.borrow(this, Types.precise(dtype()))).astype(Promotion.ofMeans(dtype())));
        }
    }

    /** The product would be NaN for minus infinity, where the limit is zero. */
    private static NDArray gated(NDArray x, NDArray gate) {
        return x.maximum(-Float.MAX_VALUE).multiply(gate);
    }

    private static NDArray standardised(NDArray x, double epsilon) {
        // Halved, since a distance can be twice the greatest number.
        return normalised(x.multiply(0.5).subtract(x.mean(-1).multiply(0.5).expandDims(-1)), epsilon / 4);
    }

    private static NDArray normalised(NDArray x, double epsilon) {
        long length = Axes.length(x, -1);
        if (x.size() == 0) {
            return x;
        }
        NDArray root = GraphArray.of(x).total(Reduction.ROOT_OF_SQUARES, (double) length, new int[] {-1});
        return x.divide(root.hypot(Math.sqrt(epsilon)).expandDims(-1));
    }

    private static NDArray perColumn(NDArray parameter, NDArray x) {
        if (parameter.ndim() != 1 || parameter.size() != Axes.length(x, -1)) {
            throw new IllegalArgumentException(
                    "A weight or bias needs a value for each position on the last axis, but the shapes are "
                            + Axes.shapesOf(parameter, x));
        }
        return x.scope().borrow(parameter).astype(x.dtype());
    }
}
