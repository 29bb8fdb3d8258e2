package io.warpbay.engine.ops.linalg;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.math.Axes;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** A call of {@link Op#ATTENTION}: in one kernel where a library has one, and else step by step. */
record MatchedAttention(
        NDArray queries,
        NDArray transposedKeys,
        NDArray values,
        Optional<NDArray> bias,
        double scale,
        double factor,
        OptionalDouble replacement) {
    static MatchedAttention of(List<NDArray> operands, double[] constants) {
        return new MatchedAttention(
                operands.get(0),
                operands.get(1),
                operands.get(2),
                operands.stream().skip(3).findFirst(),
                constants[0] * constants[1] * constants[2] / (constants[3] * constants[4] * constants[5]),
                constants[6],
                Arrays.stream(constants).skip(7).findFirst());
    }

    NDArray compute() {
        return Products.attention(queries, transposedKeys.matrixTranspose(), values, scale, false, bias)
                .map(mixed -> withUndefinedRows(factor == 1 ? mixed : mixed.multiply(factor)))
                .orElseGet(this::stepwise);
    }

    /** Gives each query that has no softmax, as when all keys are masked, what the written steps would give it. */
    private NDArray withUndefinedRows(NDArray mixed) {
        Optional<NDArray> seesNone =
                bias.map(each -> Axes.unrepeated(each).keepDims(NDArray::max, 3).equal(Double.NEGATIVE_INFINITY));
        if (replacement.isEmpty()) {
            return seesNone.map(rows -> rows.where(Double.NaN, mixed)).orElse(mixed);
        }
        NDArray evenly = values.astype(DType.FLOAT32)
                .keepDims(NDArray::sum, 2)
                .multiply(replacement.getAsDouble())
                .astype(mixed.dtype());
        return seesNone.map(mixed.isnan()::logicalOr).orElseGet(mixed::isnan).where(evenly, mixed);
    }

    private NDArray stepwise() {
        // In halves, since the factors may have been there to keep the products within the type.
        double root = Math.sqrt(Math.abs(scale));
        NDArray scores = Products.matmul(queries.multiply(Math.copySign(root, scale)), transposedKeys.multiply(root));
        NDArray weights = bias.map(scores::add).orElse(scores).softmax(-1).multiply(factor);
        return Products.matmul(
                replacement.isPresent() ? weights.isnan().where(replacement.getAsDouble(), weights) : weights, values);
    }
}
