package io.warpbay.internal.compiler.graph;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.kernel.Lambda;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.compiler.layout.Layout;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A node that needs more than its operands to say what it does. */
final class Operation extends Node {
    /** Of a view: the positions in its operand, with a further axis for each index. */
    final @Nullable Layout layout;

    /** One bit for each axis that is reduced or joined. Of a product, one if it may be reordered. */
    final long axes;

    final @Nullable Reduction reduction;
    final @Nullable Lambda lambda;

    Operation(
            Op op,
            DType type,
            Layout shape,
            @Nullable Layout layout,
            long axes,
            @Nullable Reduction reduction,
            @Nullable Lambda lambda,
            Node... operands) {
        super(op, type, shape, operands);
        this.layout = layout;
        this.axes = axes;
        this.reduction = reduction;
        this.lambda = lambda;
    }

    @Override
    long fingerprint() {
        return Objects.hash(op, axes, reduction, lambda == null ? 0 : Arrays.hashCode(lambda.words()));
    }
}
