package io.warpbay.internal.compiler.schedule;

import static java.util.Objects.requireNonNull;

import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Reduction;
import java.util.List;
import java.util.function.Supplier;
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

    /**
     * If some weights are the softmax of scaled products in half precision, returns the operands of
     * {@link Op#ATTENTION} but for the values.
     *
     * @param one gives the constant for a factor that is not written
     */
    static @Nullable List<Value> scoresOf(Value weights, Supplier<Value> one) {
        if (weights.shape.rank() != 4 || weights.type.bytes() != 2) {
            return null;
        }
        Value softmax = origin(weights);
        if (softmax.op != Op.DIVIDE && softmax.op != Op.MULTIPLY) {
            return null;
        }
        Value terms = origin(softmax.operands.get(0));
        Value total = ofEachRow(softmax.operands.get(1), weights);
        Value factor = null;
        if (softmax.op == Op.MULTIPLY) {
            boolean isReciprocal = total != null && total.op == Op.DIVIDE && isConstant(total, 0);
            factor = isReciprocal ? requireNonNull(total).operands.get(0) : null;
            total = isReciprocal ? origin(requireNonNull(total).operands.get(1)) : null;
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
                ? scaledProduct(scores, weights, factor, one)
                : null;
    }

    private static @Nullable List<Value> scaledProduct(
            Value scores, Value weights, @Nullable Value factor, Supplier<Value> one) {
        boolean divides = scores.op == Op.DIVIDE && isConstant(scores, 1);
        int constant = divides
                ? 1
                : scores.op != Op.MULTIPLY ? -1 : isConstant(scores, 0) ? 0 : isConstant(scores, 1) ? 1 : -1;
        Value product = constant < 0 ? scores : origin(scores.operands.get(1 - constant));
        if (!product.mayReorder || product.type != weights.type || !product.shape.hasShapeOf(weights.shape)) {
            return null;
        }
        return List.of(
                product.operands.get(0),
                product.operands.get(1),
                constant < 0 || divides ? one.get() : scores.operands.get(constant),
                divides ? scores.operands.get(constant) : one.get(),
                factor == null ? one.get() : factor);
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

    private static boolean isConstant(Value value, int operand) {
        return value.operands.get(operand).op == Op.CONSTANT;
    }

    private static long lastLength(Value value) {
        return value.shape.rank() == 0 ? 0 : value.shape.length(value.shape.rank() - 1);
    }
}
