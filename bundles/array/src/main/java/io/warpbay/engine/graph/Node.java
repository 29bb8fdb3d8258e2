package io.warpbay.engine.graph;

import io.warpbay.array.DType;
import io.warpbay.internal.backend.Floats;
import io.warpbay.internal.backend.Op;
import org.jspecify.annotations.Nullable;

/** A value in a deferred expression. Nodes are shared between expressions, and have no shape of their own. */
public sealed class Node permits Source {
    private static final Node[] NO_OPERANDS = {};

    final Op op;
    final DType type;
    final Node[] operands;
    final long bits;

    /** No less than the number of nodes that this one depends on, itself included. */
    int weight = 1;

    /** Whether a kernel has computed this node, so that using it again would repeat work. */
    boolean computed;

    /** The last walk that came by, and the number that it gave this node. */
    @Nullable
    Object walk;

    int number;

    Node(Op op, DType type, long bits, Node... operands) {
        this.op = op;
        this.type = type;
        this.bits = bits;
        this.operands = operands;
        for (Node operand : operands) {
            weight += operand.weight;
        }
    }

    /** Returns a constant of an integer type or bool, which the type must be able to hold. */
    public static Node integer(DType type, long value) {
        return new Node(Op.CONSTANT, type, value, NO_OPERANDS);
    }

    /** Returns a constant of a floating-point type, rounded to it. */
    public static Node real(DType type, double value) {
        return new Node(Op.CONSTANT, type, Double.doubleToRawLongBits(Floats.round(type, value)), NO_OPERANDS);
    }

    /** Returns a small whole number as a constant of any type. */
    public static Node number(DType type, int value) {
        return type.isFloating() ? real(type, value) : integer(type, value);
    }

    /** Applies an operation to operands that have the types it needs. */
    public static Node apply(Op op, Node... operands) {
        return new Node(op, op.isComparison() ? DType.BOOL : operands[operands.length - 1].type, 0, operands);
    }

    /** Returns this value in another type. */
    public Node as(DType target) {
        return target == type ? this : new Node(Op.CAST, target, 0, this);
    }

    /** Returns the type of the value. */
    public DType type() {
        return type;
    }

    /** Counts each node once, however many paths lead to it. */
    int countDistinct(Object thisWalk) {
        if (walk == thisWalk) {
            return 0;
        }
        walk = thisWalk;
        int count = 1;
        for (Node operand : operands) {
            count += operand.countDistinct(thisWalk);
        }
        return count;
    }
}
