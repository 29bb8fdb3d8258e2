package io.warpbay.internal.compiler.schedule;

import io.warpbay.internal.compiler.kernel.Op;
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
    static Value origin(Value value) {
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

    static boolean changesPrecision(Value value) {
        return value.op == Op.CAST
                && value.type.isFloating()
                && value.operands.get(0).type.isFloating();
    }

    static long lastLength(Value value) {
        return value.shape.rank() == 0 ? 0 : value.shape.length(value.shape.rank() - 1);
    }
}
