package io.warpbay.engine.expression;

import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.layout.Layout;

/** Builds a result's node from the nodes of its operands. It may be called more than once, and must not block. */
@FunctionalInterface
public interface Formula {
    /** The formula of a copy. */
    Formula IDENTITY = operands -> operands[0];

    /** Returns the node, or throws {@link IllegalArgumentException} if the types do not fit. */
    Node of(Node... operands);

    /** Returns the operand for an array that has some of a deferred value's elements. */
    default Node operand(Node deferred, Layout layout) {
        return deferred.view(layout);
    }
}
