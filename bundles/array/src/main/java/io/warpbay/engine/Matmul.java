package io.warpbay.engine;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.internal.backend.Layout;
import io.warpbay.internal.backend.Lease;
import java.util.Arrays;
import java.util.List;

/** Turns any matrix product into one of two stacks with the same leading axes and type. */
final class Matmul {
    private Matmul() {}

    static NDArray multiply(ArrayScope scope, GraphArray left, GraphArray right) {
        if (left.ndim() == 0
                || right.ndim() == 0
                || left.layout().length(left.ndim() - 1) != right.layout().length(Math.max(0, right.ndim() - 2))) {
            throw new IllegalArgumentException("The shapes " + left.layout() + " and " + right.layout()
                    + " have no matrix product: the first one's rows must be as long as the second one's columns");
        }
        DType type = Promotion.of(left.dtype(), right.dtype());
        DType computed = type == DType.BOOL ? DType.INT64 : type;
        try (ArrayScope temporaries = scope.openScope()) {
            NDArray a = converted(temporaries.borrow(left), computed);
            NDArray b = converted(temporaries.borrow(right), computed);
            NDArray product = ofStacks(
                    temporaries, left.ndim() == 1 ? a.expandDims(0) : a, right.ndim() == 1 ? b.expandDims(1) : b);
            product = left.ndim() == 1 ? product.squeeze(-2) : product;
            product = right.ndim() == 1 ? product.squeeze(-1) : product;
            return converted(product, type).moveTo(scope);
        }
    }

    private static NDArray ofStacks(ArrayScope scope, NDArray a, NDArray b) {
        Layout stack = Layout.broadcast(
                Layout.of(Arrays.copyOf(a.shape(), a.ndim() - 2)), Layout.of(Arrays.copyOf(b.shape(), b.ndim() - 2)));
        long rows = a.shape()[a.ndim() - 2];
        long depth = a.shape()[a.ndim() - 1];
        long columns = b.shape()[b.ndim() - 1];
        if (stack.size() == 0 || rows == 0 || depth == 0 || columns == 0) {
            return scope.zeros(a.dtype(), stacked(stack, rows, columns));
        }
        GraphArray product = scope.scratch(a.dtype(), stacked(stack, rows, columns));
        NDArray left = a.broadcastTo(stacked(stack, rows, depth));
        NDArray right = b.broadcastTo(stacked(stack, depth, columns));
        if (!scope.engine().multiplyInLibrary(left, right, product)) {
            try (Lease lease = product.lease(List.of(left, right), List.of(product))) {
                lease.queue()
                        .matmul(
                                lease.read().get(0),
                                lease.read().get(1),
                                lease.written().get(0));
            }
        }
        return product;
    }

    private static NDArray converted(NDArray array, DType type) {
        return array.dtype() == type ? array : array.astype(type);
    }

    private static long[] stacked(Layout stack, long rows, long columns) {
        long[] shape = Arrays.copyOf(stack.shape(), stack.rank() + 2);
        shape[stack.rank()] = rows;
        shape[stack.rank() + 1] = columns;
        return shape;
    }
}
