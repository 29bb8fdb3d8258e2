package io.warpbay.internal.compiler.schedule;

import static java.util.Objects.requireNonNullElseGet;

import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Reduction;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what a library can compute in one call with a product that may be reordered. */
final class ProductPatterns {
    private ProductPatterns() {}

    /** Returns the product of two matrices that a value is, if a vector is its bias and nothing else needs it. */
    static @Nullable Value productTaking(Value bias, Value value) {
        Value product = value;
        while (product.op == Op.VIEW && product.users == 1 && isReshape(product)) {
            product = product.operands.get(0);
        }
        if (!product.mayReorder || product.users > 1 || product.shape.rank() > 2 || !product.type.isFloating()) {
            return null;
        }
        long columns = product.shape.length(1);
        boolean fits = bias.shape.rank() <= value.shape.rank()
                && bias.size() == columns
                && lastLength(bias) == columns
                && lastLength(value) == columns;
        return fits ? product : null;
    }

    /** Looks through all that leaves each element in its place. */
    private static Value origin(Value value) {
        Value own = value;
        while (isReshape(own) || changesPrecision(own)) {
            own = own.operands.get(0);
        }
        return own;
    }

    private static boolean isReshape(Value value) {
        return value.isPlainView()
                && IndexMap.of(value.layout)
                        .equals(IndexMap.identity(value.operands.get(0).size()));
    }

    private static boolean changesPrecision(Value value) {
        return value.op == Op.CAST
                && value.type.isFloating()
                && value.operands.get(0).type.isFloating();
    }

    private static long lastLength(Value value) {
        return value.shape.rank() == 0 ? 0 : value.shape.length(value.shape.rank() - 1);
    }

    /**
     * Recognises the weights of attention in half precision. Brackets mark what may be absent:
     *
     * <pre>
     * scores  = (queries [* a | / a]) @ (keys [* b | / b]) [* c | / c] [+ bias]
     * terms   = exp(scores - max(scores))
     * softmax = terms / sum(terms) | terms * (d / sum(terms))
     * weights = softmax | where(isnan(softmax), e, softmax)
     * </pre>
     */
    static final class Attention {
        private final Value weights;
        private final Supplier<Value> one;
        private @Nullable Value bias;
        private @Nullable Value factorOfWeights;
        private @Nullable Value replacement;

        private Attention(Value weights, Supplier<Value> one) {
            this.weights = weights;
            this.one = one;
        }

        /**
         * Returns the operands of {@link Op#ATTENTION}, if a product is that.
         *
         * @param one gives the constant for a factor that is not written
         */
        static @Nullable List<Value> operandsOf(Value weights, Value values, Supplier<Value> one) {
            if (weights.shape.rank() != 4 || weights.type.bytes() != 2) {
                return null;
            }
            Attention pattern = new Attention(weights, one);
            Value scores = pattern.beforeSoftmax(pattern.beforeReplacement(origin(weights)));
            return scores == null ? null : pattern.withProduct(pattern.beforeBias(scores), values);
        }

        private Value beforeReplacement(Value value) {
            if (value.op != Op.WHERE || !isConstant(value, 1)) {
                return value;
            }
            Value test = value.operands.get(0);
            Value kept = origin(value.operands.get(2));
            if (test.op != Op.NOT_EQUAL || !test.operands.stream().allMatch(each -> origin(each) == kept)) {
                return value;
            }
            replacement = value.operands.get(1);
            return kept;
        }

        private @Nullable Value beforeSoftmax(Value softmax) {
            if (softmax.op != Op.DIVIDE && softmax.op != Op.MULTIPLY) {
                return null;
            }
            Value terms = origin(softmax.operands.get(0));
            Value total = ofEachRow(softmax.operands.get(1), weights);
            if (softmax.op == Op.MULTIPLY) {
                if (total == null || total.op != Op.DIVIDE || !isConstant(total, 0)) {
                    return null;
                }
                factorOfWeights = total.operands.get(0);
                total = origin(total.operands.get(1));
            }
            if (terms.op != Op.EXP || !reducesRows(total, Reduction.SUM, terms, weights)) {
                return null;
            }
            Value shifted = origin(terms.operands.get(0));
            if (shifted.op != Op.SUBTRACT) {
                return null;
            }
            Value scores = origin(shifted.operands.get(0));
            return reducesRows(ofEachRow(shifted.operands.get(1), weights), Reduction.MAX, scores, weights)
                    ? scores
                    : null;
        }

        private Value beforeBias(Value scores) {
            for (int side = 0; scores.op == Op.ADD && side < 2; side++) {
                Value own = origin(scores.operands.get(side));
                Value other = scores.operands.get(1 - side);
                if (isLikeWeights(other) && isProduct(origin(unscaled(own)))) {
                    bias = other;
                    return own;
                }
            }
            return scores;
        }

        private @Nullable List<Value> withProduct(Value scores, Value values) {
            Value product = origin(unscaled(scores));
            if (!isProduct(product)) {
                return null;
            }
            Value queries = product.operands.get(0);
            Value keys = product.operands.get(1);
            return Stream.of(
                            unscaled(queries),
                            unscaled(keys),
                            values,
                            bias,
                            constantOf(Op.MULTIPLY, queries),
                            constantOf(Op.MULTIPLY, keys),
                            constantOf(Op.MULTIPLY, scores),
                            constantOf(Op.DIVIDE, queries),
                            constantOf(Op.DIVIDE, keys),
                            constantOf(Op.DIVIDE, scores),
                            requireNonNullElseGet(factorOfWeights, one),
                            replacement)
                    .filter(Objects::nonNull)
                    .toList();
        }

        private boolean isProduct(Value value) {
            return value.mayReorder && isLikeWeights(value);
        }

        private boolean isLikeWeights(Value value) {
            return value.type == weights.type && value.shape.hasShapeOf(weights.shape);
        }

        private Value constantOf(Op op, Value value) {
            return value.op == op && unscaled(value) != value
                    ? value.operands.get(isConstant(value, 0) ? 0 : 1)
                    : one.get();
        }

        /** Returns what a constant multiplies or divides, or else the value itself. */
        private static Value unscaled(Value value) {
            boolean scales = (value.op == Op.MULTIPLY || value.op == Op.DIVIDE) && isConstant(value, 1);
            return scales
                    ? value.operands.get(0)
                    : value.op == Op.MULTIPLY && isConstant(value, 0) ? value.operands.get(1) : value;
        }

        private static boolean isConstant(Value value, int operand) {
            return value.operands.get(operand).op == Op.CONSTANT;
        }

        private static boolean reducesRows(@Nullable Value value, Reduction reduction, Value operand, Value matrices) {
            return value != null
                    && value.op == Op.REDUCE
                    && value.reduction == reduction
                    && origin(value.operands.get(0)) == operand
                    && operand.size() == matrices.size()
                    && value.size() * lastLength(matrices) == matrices.size()
                    && IndexMap.of(value.layout).equals(IndexMap.identity(operand.size()));
        }

        /** Returns what a value repeats along the rows of some matrices, if that is all it does. */
        private static @Nullable Value ofEachRow(Value value, Value matrices) {
            IndexMap map = IndexMap.identity(value.size());
            Value own = value;
            for (; map != null && (own.isPlainView() || changesPrecision(own)); own = own.operands.get(0)) {
                map = own.op == Op.VIEW ? map.through(own.layout, own.shape.rank()) : map;
            }
            long length = lastLength(matrices);
            return IndexMap.repeating(matrices.size() / length, length).equals(map) ? own : null;
        }
    }
}
