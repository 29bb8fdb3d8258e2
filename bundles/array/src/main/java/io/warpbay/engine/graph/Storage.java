package io.warpbay.engine.graph;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.DType;
import io.warpbay.internal.backend.Layout;
import org.jspecify.annotations.Nullable;

/** The elements that an array and its views share: a deferred expression at first, perhaps, and then a block. */
final class Storage {
    final DType type;

    /** The row-major layout of all elements. */
    final Layout layout;

    @Nullable
    Expression expression;

    @Nullable
    Block block;

    int references;

    /** Whether a thread is replacing the expression, and others must wait for the outcome. */
    boolean busy;

    Storage(DType type, Layout layout) {
        this.type = type;
        this.layout = layout;
    }

    Block block() {
        return requireNonNull(block);
    }
}
