package io.warpbay.engine.ops.network;

import io.warpbay.array.AttentionOptions;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.engine.ops.linalg.Products;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Matrices;
import io.warpbay.internal.math.Temporaries;
import io.warpbay.internal.math.Types;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Attention on temporaries: in one kernel where a library has one, and else step by step. */
@SuppressWarnings("ArrayRecordComponent")
record MaskedAttention(NDArray queries, NDArray keys, NDArray values, long[] scores, boolean causal, double scale) {
    static NDArray of(NDArray q, NDArray k, NDArray v, AttentionOptions options) {
        Types.commonReal(
                "attention",
                Stream.concat(Stream.of(q, k, v), options.bias().stream()).toArray(NDArray[]::new));
        if (Math.min(q.ndim(), Math.min(k.ndim(), v.ndim())) < 2
                || Matrices.columns(q) != Matrices.columns(k)
                || Matrices.rows(k) != Matrices.rows(v)) {
            throw new IllegalArgumentException(
                    "attention needs the shapes [..., m, d], [..., n, d] and [..., n, e], but got "
                            + Axes.shapesOf(q, k, v));
        }
        long[] stack = Layout.broadcast(Layout.of(Matrices.stackOf(q, k)), Layout.of(Axes.leading(v, 2)))
                .shape();
        NDArray[] others = Stream.concat(
                        Stream.of(k, v), Stream.concat(options.keyMask().stream(), options.bias().stream()))
                .toArray(NDArray[]::new);
        try (Temporaries temps = Temporaries.on(q, others)) {
            MaskedAttention attention = new MaskedAttention(
                    Matrices.broadcast(temps.borrow(q), stack),
                    Matrices.broadcast(temps.borrow(k), stack),
                    Matrices.broadcast(temps.borrow(v), stack),
                    Axes.extended(stack, Matrices.rows(q), Matrices.rows(k)),
                    options.causal(),
                    options.scale().orElse(1 / Math.sqrt((double) Math.max(1, Matrices.columns(q)))));
            Optional<NDArray> bias = attention.biasOf(temps, options);
            return temps.keep(attention.fused(bias).orElseGet(() -> attention.stepwise(bias)));
        }
    }

    /** Returns the bias, with minus infinity for padding. */
    private Optional<NDArray> biasOf(Temporaries temps, AttentionOptions options) {
        Optional<NDArray> given = options.bias().map(temps::borrow);
        given.ifPresent(bias -> bias.broadcastTo(scores));
        return options.keyMask()
                .map(mask -> aligned(temps.borrow(mask))
                        .where(given.orElseGet(() -> temps.scope().zeros(queries.dtype())), Double.NEGATIVE_INFINITY))
                .or(() -> given);
    }

    private NDArray aligned(NDArray mask) {
        boolean batched = mask.ndim() == 2 && scores.length > 2 && Axes.length(mask, 0) == scores[0];
        if ((mask.ndim() != 1 && !batched) || Axes.length(mask, -1) != Matrices.rows(keys)) {
            throw new IllegalArgumentException("The mask of keys needs the shape [batch, keys] or [keys], not "
                    + Axes.shapesOf(mask) + ", for keys of the shape " + Axes.shapesOf(keys));
        }
        long[] ones = LongStream.generate(() -> 1).limit(scores.length - 2).toArray();
        return batched ? mask.reshape(Axes.spliced(mask.shape(), 1, 1, ones)) : mask;
    }

    private Optional<NDArray> fused(Optional<NDArray> bias) {
        if (scores.length != 4 || queries.dtype().bytes() != 2 || queries.size() == 0 || values.size() == 0) {
            return Optional.empty();
        }
        return Products.attention(queries, keys, values, scale, causal, bias.map(this::wholeMatrices))
                .map(mixed -> bias.map(each -> seesNone(masked(each.ndim() == 0 ? each.expandDims(0) : each))
                                .where(0, mixed))
                        .orElse(mixed));
    }

    private NDArray stepwise(Optional<NDArray> bias) {
        DType type = Types.precise(queries.dtype());
        NDArray products =
                queries.astype(type).multiply(scale).matmul(keys.astype(type).matrixTranspose());
        NDArray seen = masked(bias.map(products::add).orElse(products));
        NDArray weights = bias.isEmpty() || seen.size() == 0
                ? seen.softmax(-1)
                : seesNone(seen).where(0, seen.softmax(-1));
        return weights.matmul(values.astype(type)).astype(queries.dtype());
    }

    private NDArray masked(NDArray each) {
        Scope scope = each.scope();
        return causal
                ? scope.arange(Matrices.rows(queries))
                        .expandDims(1)
                        .greaterEqual(scope.arange(Matrices.rows(keys)))
                        .where(each, Double.NEGATIVE_INFINITY)
                : each;
    }

    /** Gives a bias four axes, and a value for each query and key. */
    private NDArray wholeMatrices(NDArray bias) {
        return bias.broadcastTo(Layout.broadcast(Layout.of(bias.shape()), Layout.of(1, 1, scores[2], scores[3]))
                .shape());
    }

    private static NDArray seesNone(NDArray each) {
        return each.max(-1).equal(Double.NEGATIVE_INFINITY).expandDims(-1);
    }
}
