package io.warpbay.engine;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.engine.graph.Node;
import io.warpbay.internal.backend.Op;

/** The element-wise functions that compare, choose, or work on bits. */
interface LogicFunctions extends Elementwise {
    @Override
    default NDArray equal(NDArray other) {
        return apply(Binary.EQUAL, other);
    }

    @Override
    default NDArray equal(double other) {
        return apply(Binary.EQUAL.with(dtype(), other));
    }

    @Override
    default NDArray equal(long other) {
        return apply(Binary.EQUAL.with(dtype(), other));
    }

    @Override
    default NDArray notEqual(NDArray other) {
        return apply(Binary.NOT_EQUAL, other);
    }

    @Override
    default NDArray notEqual(double other) {
        return apply(Binary.NOT_EQUAL.with(dtype(), other));
    }

    @Override
    default NDArray notEqual(long other) {
        return apply(Binary.NOT_EQUAL.with(dtype(), other));
    }

    @Override
    default NDArray less(NDArray other) {
        return apply(Binary.LESS, other);
    }

    @Override
    default NDArray less(double other) {
        return apply(Binary.LESS.with(dtype(), other));
    }

    @Override
    default NDArray less(long other) {
        return apply(Binary.LESS.with(dtype(), other));
    }

    @Override
    default NDArray lessEqual(NDArray other) {
        return apply(Binary.LESS_EQUAL, other);
    }

    @Override
    default NDArray lessEqual(double other) {
        return apply(Binary.LESS_EQUAL.with(dtype(), other));
    }

    @Override
    default NDArray lessEqual(long other) {
        return apply(Binary.LESS_EQUAL.with(dtype(), other));
    }

    @Override
    default NDArray greater(NDArray other) {
        return apply(Binary.GREATER, other);
    }

    @Override
    default NDArray greater(double other) {
        return apply(Binary.GREATER.with(dtype(), other));
    }

    @Override
    default NDArray greater(long other) {
        return apply(Binary.GREATER.with(dtype(), other));
    }

    @Override
    default NDArray greaterEqual(NDArray other) {
        return apply(Binary.GREATER_EQUAL, other);
    }

    @Override
    default NDArray greaterEqual(double other) {
        return apply(Binary.GREATER_EQUAL.with(dtype(), other));
    }

    @Override
    default NDArray greaterEqual(long other) {
        return apply(Binary.GREATER_EQUAL.with(dtype(), other));
    }

    @Override
    default NDArray bitwiseAnd(NDArray other) {
        return apply(Binary.BITWISE_AND, other);
    }

    @Override
    default NDArray bitwiseAnd(long other) {
        return apply(Binary.BITWISE_AND.with(dtype(), other));
    }

    @Override
    default NDArray bitwiseOr(NDArray other) {
        return apply(Binary.BITWISE_OR, other);
    }

    @Override
    default NDArray bitwiseOr(long other) {
        return apply(Binary.BITWISE_OR.with(dtype(), other));
    }

    @Override
    default NDArray bitwiseXor(NDArray other) {
        return apply(Binary.BITWISE_XOR, other);
    }

    @Override
    default NDArray bitwiseXor(long other) {
        return apply(Binary.BITWISE_XOR.with(dtype(), other));
    }

    @Override
    default NDArray bitwiseLeftShift(NDArray other) {
        return apply(Binary.BITWISE_LEFT_SHIFT, other);
    }

    @Override
    default NDArray bitwiseLeftShift(long other) {
        return apply(Binary.BITWISE_LEFT_SHIFT.with(dtype(), other));
    }

    @Override
    default NDArray bitwiseRightShift(NDArray other) {
        return apply(Binary.BITWISE_RIGHT_SHIFT, other);
    }

    @Override
    default NDArray bitwiseRightShift(long other) {
        return apply(Binary.BITWISE_RIGHT_SHIFT.with(dtype(), other));
    }

    @Override
    default NDArray logicalAnd(NDArray other) {
        return apply(Binary.LOGICAL_AND, other);
    }

    @Override
    default NDArray logicalAnd(boolean other) {
        return apply(Binary.LOGICAL_AND.with(dtype(), other ? 1L : 0L));
    }

    @Override
    default NDArray logicalOr(NDArray other) {
        return apply(Binary.LOGICAL_OR, other);
    }

    @Override
    default NDArray logicalOr(boolean other) {
        return apply(Binary.LOGICAL_OR.with(dtype(), other ? 1L : 0L));
    }

    @Override
    default NDArray logicalXor(NDArray other) {
        return apply(Binary.LOGICAL_XOR, other);
    }

    @Override
    default NDArray logicalXor(boolean other) {
        return apply(Binary.LOGICAL_XOR.with(dtype(), other ? 1L : 0L));
    }

    @Override
    default NDArray where(NDArray ifTrue, NDArray ifFalse) {
        return apply(nodes -> choice(nodes[0], nodes[1], nodes[2]), ifTrue, ifFalse);
    }

    @Override
    default NDArray where(NDArray ifTrue, double ifFalse) {
        return apply(nodes -> choice(nodes[0], nodes[1], Scalars.beside(ifTrue.dtype(), ifFalse)), ifTrue);
    }

    @Override
    default NDArray where(NDArray ifTrue, long ifFalse) {
        return apply(nodes -> choice(nodes[0], nodes[1], Scalars.beside(ifTrue.dtype(), ifFalse)), ifTrue);
    }

    @Override
    default NDArray where(double ifTrue, NDArray ifFalse) {
        return apply(nodes -> choice(nodes[0], Scalars.beside(ifFalse.dtype(), ifTrue), nodes[1]), ifFalse);
    }

    @Override
    default NDArray where(long ifTrue, NDArray ifFalse) {
        return apply(nodes -> choice(nodes[0], Scalars.beside(ifFalse.dtype(), ifTrue), nodes[1]), ifFalse);
    }

    private static Node choice(Node condition, Node ifTrue, Node ifFalse) {
        DType type = ifTrue.type().resultType(ifFalse.type());
        return Node.apply(Op.WHERE, condition.as(DType.BOOL), ifTrue.as(type), ifFalse.as(type));
    }
}
