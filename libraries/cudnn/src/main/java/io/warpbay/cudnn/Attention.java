package io.warpbay.cudnn;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.internal.array.BackendArray;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.dnn.LayerChecks;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Matrices;
import io.warpbay.internal.math.Temporaries;
import io.warpbay.internal.math.Types;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Attention, in one kernel that never stores the scores where cuDNN has one: in half precision, from capability 8.0 on.
 */
record Attention(Runner runner, boolean causal, Optional<NDArray> bias) {
    private static final int DEPTH_STEP = 8;

    NDArray of(NDArray q, NDArray k, NDArray v) {
        LayerChecks.checkAttention(q, k, v);
        DType type = q.dtype();
        double scale = 1 / Math.sqrt((double) Math.max(1, Matrices.columns(q)));
        try (Temporaries temps = Temporaries.on(q, k, v)) {
            Optional<NDArray> fused = type.bytes() == 2 && q.size() > 0 && v.size() > 0
                    ? fused(temps, q, k, v, scale, 0, 1, 2, 3)
                    : Optional.empty();
            return temps.keep(
                    fused.orElseGet(() -> stepwise(temps, q, k, v, scale).astype(type)));
        }
    }

    /** Returns the result with its heads after its positions in memory, if cuDNN has a kernel. */
    Optional<NDArray> fused(NDArray q, NDArray k, NDArray v, double scale) {
        try (Temporaries temps = Temporaries.on(q, k, v)) {
            return fused(temps, q, k, v, scale, 0, 2, 1, 3)
                    .map(result -> temps.keep(result.permuteDims(0, 2, 1, 3)).permuteDims(0, 2, 1, 3));
        }
    }

    /** The order is that of the result's axes in memory, and its own inverse. */
    private Optional<NDArray> fused(Temporaries temps, NDArray q, NDArray k, NDArray v, double scale, int... order) {
        long depth = Math.max(Matrices.columns(q), Matrices.columns(v));
        UnaryOperator<NDArray> padded = array -> withAlignedRows(
                temps.resized(array, Axes.extended(Axes.leading(array, 1), depth + Math.floorMod(-depth, DEPTH_STEP))));
        NDArray queries = padded.apply(q);
        List<NDArray> outputs = List.of(
                temps.scratch(
                                q.dtype(),
                                Layout.of(queries.shape()).select(order).shape())
                        .permuteDims(order),
                temps.scratch(DType.FLOAT32, Axes.extended(Axes.leading(q, 1), 1)));
        List<NDArray> arrays = Stream.concat(
                        Stream.of(
                                queries,
                                padded.apply(k).matrixTranspose(),
                                padded.apply(v),
                                outputs.get(0),
                                outputs.get(1)),
                        bias.map(each -> finite(temps.borrow(each))).stream())
                .toList();
        List<Problem.Tensor> tensors =
                arrays.stream().map(Problem.Tensor::asItLies).toList();
        float[] scalars = causal ? new float[] {(float) scale, Float.NEGATIVE_INFINITY} : new float[] {(float) scale};
        return runner.attempt(new Problem.Attend(tensors, causal), arrays, outputs, scalars)
                ? Optional.of(Axes.cut(outputs.get(0), -1, Index.to(Matrices.columns(v))))
                : Optional.empty();
    }

    /**
     * A kernel that takes the keys in tiles would meet infinity less infinity. What is the same for all batches, heads
     * or queries is stored once.
     */
    private static NDArray finite(NDArray bias) {
        NDArray own = Axes.unrepeated(bias);
        long[] stack = Axes.leading(own, 2);
        return own.broadcastTo(Axes.extended(stack, Matrices.rows(own), Matrices.columns(bias)))
                .maximum(bias.dtype() == DType.FLOAT16 ? -65_504 : -1e30)
                .eval()
                .broadcastTo(Axes.extended(stack, Matrices.rows(bias), Matrices.columns(bias)));
    }

    /** Heads that are slices of one projection need no copy. */
    private static NDArray withAlignedRows(NDArray array) {
        Layout layout = BackendArray.of(array).layout();
        boolean fits = layout.stride(3) == 1
                && Temporaries.alignmentOf(array) >= Temporaries.ALIGNMENT
                && IntStream.range(0, 3)
                        .allMatch(axis -> layout.stride(axis) > 0 && layout.stride(axis) % DEPTH_STEP == 0);
        return fits ? array : array.copy();
    }

    private NDArray stepwise(Temporaries temps, NDArray q, NDArray k, NDArray v, double scale) {
        DType type = Types.precise(q.dtype());
        NDArray scores = temps.borrow(q, type)
                .multiply(scale)
                .matmul(temps.borrow(k, type).matrixTranspose());
        if (causal) {
            scores.assign(temps.scope()
                    .arange(Matrices.rows(q))
                    .expandDims(1)
                    .greaterEqual(temps.scope().arange(Matrices.rows(k)))
                    .where(scores, Double.NEGATIVE_INFINITY));
        }
        return runner.softmax(temps, -1, List.of(scores)).matmul(temps.borrow(v, type));
    }
}
