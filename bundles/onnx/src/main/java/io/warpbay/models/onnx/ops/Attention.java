package io.warpbay.models.onnx.ops;

import static io.warpbay.models.onnx.call.Call.inType;

import io.warpbay.array.AttentionOptions;
import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.models.onnx.call.Axes;
import io.warpbay.models.onnx.call.Call;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** The operators of transformers. */
final class Attention {
    private Attention() {}

    static void addTo(Operators table) {
        table.family("Attention");
        table.addSeveral(
                "Attention is_causal kv_num_heads q_num_heads qk_matmul_output_mode scale softcap softmax_precision",
                Attention::attend);
        table.add("RotaryEmbedding interleaved num_heads rotary_embedding_dim", Attention::rotate);
    }

    private static List<NDArray> attend(Call call) {
        NDArray q = byHeads(call.factor(0), call.integer("q_num_heads", 0));
        NDArray keys = withPast(call, 1, 4);
        NDArray values = withPast(call, 2, 5);
        long repeats = Axes.length(q, 1) / Axes.length(keys, 1);
        NDArray k = repeats == 1 ? keys : keys.repeat(repeats, 1);
        NDArray v = repeats == 1 ? values : values.repeat(repeats, 1);
        double scale = call.node().real("scale", 1 / Math.sqrt((double) Axes.length(q, 3)));
        double cap = call.node().real("softcap", 0);
        Optional<NDArray> bias = bias(call, q, Axes.length(k, 2));
        if (cap == 0 && !call.node().gives(3)) {
            AttentionOptions options = AttentionOptions.DEFAULT.withScale(scale);
            return List.of(
                    merged(call, q.attention(k, v, bias.map(options::withBias).orElse(options))), keys, values);
        }
        NDArray scores = q.matmul(k.matrixTranspose()).multiply(scale);
        NDArray capped = cap == 0 ? scores : scores.divide(cap).tanh().multiply(cap);
        NDArray masked = bias.map(capped::add).orElse(capped);
        NDArray weights =
                masked.keepDims(NDArray::max, 3).equal(Double.NEGATIVE_INFINITY).where(0, masked.softmax(3));
        return List.of(
                merged(call, weights.matmul(v)),
                keys,
                values,
                List.of(scores, capped, masked, weights).get(call.integer("qk_matmul_output_mode", 0)));
    }

    private static Optional<NDArray> bias(Call call, NDArray q, long keys) {
        List<NDArray> terms = new ArrayList<>();
        UnaryOperator<NDArray> ofSeen = seen -> seen.where(call.scope().zeros(q.dtype()), Double.NEGATIVE_INFINITY);
        if (call.has(3)) {
            NDArray mask = call.input(3).dtype() == DType.BOOL
                    ? ofSeen.apply(call.input(3))
                    : inType(call.input(3), q.dtype());
            long[] after = new long[mask.ndim()];
            after[mask.ndim() - 1] = keys - Axes.length(mask, -1);
            terms.add(mask.pad(new long[mask.ndim()], after, Double.NEGATIVE_INFINITY));
        }
        if (call.has(6)) {
            terms.add(ofSeen.apply(call.scope().arange(keys).less(Axes.along(call.input(6), 0, 4))));
        }
        if (call.flag("is_causal", false)) {
            NDArray lastSeen = call.scope()
                    .arange(Axes.length(q, 2))
                    .expandDims(1)
                    .add(call.has(4) ? Axes.length(call.input(4), 2) : 0);
            terms.add(ofSeen.apply(call.scope()
                    .arange(keys)
                    .lessEqual(
                            call.has(6) && !call.has(4)
                                    ? lastSeen.add(
                                            Axes.along(call.input(6), 0, 4).subtract(Axes.length(q, 2)))
                                    : lastSeen)));
        }
        return terms.stream().reduce(NDArray::add);
    }

    private static NDArray withPast(Call call, int input, int past) {
        NDArray own = byHeads(call.factor(input), call.integer("kv_num_heads", 0));
        return call.has(past) ? call.scope().concat(2, call.input(past), own) : own;
    }

    private static NDArray rotate(Call call) {
        NDArray x = byHeads(call.input(0), call.integer("num_heads", 0));
        long half = (call.integer("rotary_embedding_dim", 0) == 0
                        ? Axes.length(x, 3)
                        : call.integer("rotary_embedding_dim", 0))
                / 2;
        IntFunction<NDArray> cached = input -> Axes.cut(
                        call.has(3) ? call.input(input).take(call.input(3), 0) : call.input(input), -1, Index.to(half))
                .expandDims(1);
        NDArray cos = cached.apply(1);
        NDArray sin = cached.apply(2);
        boolean interleaved = call.flag("interleaved", false);
        NDArray first = Axes.cut(x, 3, interleaved ? Index.range(0, 2 * half).by(2) : Index.to(half));
        NDArray second = Axes.cut(x, 3, interleaved ? Index.range(1, 2 * half).by(2) : Index.range(half, 2 * half));
        NDArray turned = call.scope()
                .stack(
                        interleaved ? 4 : 3,
                        first.multiply(cos).subtract(second.multiply(sin)),
                        first.multiply(sin).add(second.multiply(cos)));
        return merged(
                call,
                call.scope()
                        .concat(
                                3,
                                turned.reshape(Axes.joined(Arrays.copyOf(x.shape(), 3), 2 * half)),
                                Axes.cut(x, 3, Index.from(2 * half))));
    }

    /** Returns the axes [batch, heads, positions, depth]. */
    private static NDArray byHeads(NDArray x, int heads) {
        return x.ndim() == 4
                ? x
                : x.reshape(Axes.length(x, 0), Axes.length(x, 1), heads, Axes.length(x, 2) / heads)
                        .permuteDims(0, 2, 1, 3);
    }

    /** Gives a result the form of the first input. */
    private static NDArray merged(Call call, NDArray y) {
        return call.input(0).ndim() == 4
                ? y
                : y.permuteDims(0, 2, 1, 3)
                        .reshape(Axes.length(y, 0), Axes.length(y, 2), Axes.length(y, 1) * Axes.length(y, 3));
    }
}
