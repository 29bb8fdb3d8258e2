package io.warpbay.engine.ops.linalg;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.device.DeviceKind;
import io.warpbay.engine.expression.Formula;
import io.warpbay.engine.scope.ArrayScope;
import io.warpbay.engine.scope.GraphArray;
import io.warpbay.engine.storage.RecordingPass;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Matrices;
import io.warpbay.internal.math.Types;

/** Turns any matrix product into one of two stacks with the same leading axes and type. */
final class Matmul {
    /** From this size on a result is deferred, so that it can be freed as soon as what follows has read it. */
    private static final long DEFERRED_BYTES = 8 << 20;

    private Matmul() {}

    static NDArray multiply(ArrayScope scope, GraphArray left, GraphArray right) {
        if (left.ndim() == 0
                || right.ndim() == 0
                || left.layout().length(left.ndim() - 1) != right.layout().length(Math.max(0, right.ndim() - 2))) {
            throw new IllegalArgumentException("The shapes " + left.layout() + " and " + right.layout()
                    + " have no matrix product: the first one's rows must be as long as the second one's columns");
        }
        if (Products.isSmall(left, right) && left.dtype() == right.dtype() && left.size() > 0 && right.size() > 0) {
            return Products.matmul(scope, left, right);
        }
        DType type = left.dtype().resultType(right.dtype());
        DType computed = type == DType.BOOL ? DType.INT64 : type;
        try (ArrayScope temporaries = scope.openScope()) {
            NDArray a = Types.converted(temporaries.borrow(left), computed);
            NDArray b = Types.converted(temporaries.borrow(right), computed);
            NDArray product = ofStacks(
                    temporaries, left.ndim() == 1 ? a.expandDims(0) : a, right.ndim() == 1 ? b.expandDims(1) : b);
            product = left.ndim() == 1 ? product.squeeze(-2) : product;
            product = right.ndim() == 1 ? product.squeeze(-1) : product;
            return Types.converted(product, type).moveTo(scope);
        }
    }

    private static NDArray ofStacks(ArrayScope scope, NDArray a, NDArray b) {
        long[] stack = Matrices.stackOf(a, b);
        long[] shape = Axes.extended(stack, Matrices.rows(a), Matrices.columns(b));
        if (a.size() == 0 || b.size() == 0) {
            return scope.zeros(a.dtype(), shape);
        }
        if (a.ndim() > 2 && b.ndim() == 2 && GraphArray.of(a).layout().isContiguous()) {
            // One tall product fills a GPU better than a stack of short ones.
            return ofStacks(scope, a.reshape(-1, Matrices.columns(a)), b).reshape(shape);
        }
        NDArray left = Matrices.broadcast(a, stack);
        NDArray right = Matrices.broadcast(b, stack);
        Layout layout = Layout.of(shape);
        RecordingPass pass = scope.owner().pass();
        boolean isTraced = pass != null && pass.listener != null;
        if (!isTraced && scope.device().kind() == DeviceKind.CUDA) {
            // Here the copies can still join the work that is deferred for the operands.
            left = Matrices.evenlySpaced(left);
            right = Matrices.evenlySpaced(right);
        }
        if (!isTraced && layout.size() * a.dtype().bytes() < DEFERRED_BYTES) {
            return Products.matmul(scope, left, right);
        }
        return scope.defer(
                layout,
                new Product(isTraced),
                GraphArray.of(left).handle(),
                GraphArray.of(right).handle());
    }

    /** A library's order depends on the strides, so unless that is free it gets those of the arrays themselves. */
    private record Product(boolean mayReorder) implements Formula {
        @Override
        public Node of(Node... operands) {
            return Node.matmul(operands[0], operands[1], mayReorder);
        }

        @Override
        public Node operand(Node deferred, Layout layout) {
            return (mayReorder ? deferred : deferred.copied()).view(layout);
        }
    }
}
