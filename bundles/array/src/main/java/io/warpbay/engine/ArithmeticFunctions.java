package io.warpbay.engine;

import io.warpbay.array.NDArray;
import io.warpbay.engine.graph.Node;

/** The element-wise functions that compute a number from two or more. */
interface ArithmeticFunctions extends Elementwise {
    @Override
    default NDArray add(NDArray other) {
        return apply(Binary.ADD, other);
    }

    @Override
    default NDArray add(double other) {
        return apply(Binary.ADD.with(dtype(), other));
    }

    @Override
    default NDArray add(long other) {
        return apply(Binary.ADD.with(dtype(), other));
    }

    @Override
    default NDArray subtract(NDArray other) {
        return apply(Binary.SUBTRACT, other);
    }

    @Override
    default NDArray subtract(double other) {
        return apply(Binary.SUBTRACT.with(dtype(), other));
    }

    @Override
    default NDArray subtract(long other) {
        return apply(Binary.SUBTRACT.with(dtype(), other));
    }

    @Override
    default NDArray multiply(NDArray other) {
        return apply(Binary.MULTIPLY, other);
    }

    @Override
    default NDArray multiply(double other) {
        return apply(Binary.MULTIPLY.with(dtype(), other));
    }

    @Override
    default NDArray multiply(long other) {
        return apply(Binary.MULTIPLY.with(dtype(), other));
    }

    @Override
    default NDArray divide(NDArray other) {
        return apply(Binary.DIVIDE, other);
    }

    @Override
    default NDArray divide(double other) {
        return apply(Binary.DIVIDE.with(dtype(), other));
    }

    @Override
    default NDArray divide(long other) {
        return apply(Binary.DIVIDE.with(dtype(), other));
    }

    @Override
    default NDArray floorDivide(NDArray other) {
        return apply(Binary.FLOOR_DIVIDE, other);
    }

    @Override
    default NDArray floorDivide(double other) {
        return apply(Binary.FLOOR_DIVIDE.with(dtype(), other));
    }

    @Override
    default NDArray floorDivide(long other) {
        return apply(Binary.FLOOR_DIVIDE.with(dtype(), other));
    }

    @Override
    default NDArray remainder(NDArray other) {
        return apply(Binary.REMAINDER, other);
    }

    @Override
    default NDArray remainder(double other) {
        return apply(Binary.REMAINDER.with(dtype(), other));
    }

    @Override
    default NDArray remainder(long other) {
        return apply(Binary.REMAINDER.with(dtype(), other));
    }

    @Override
    default NDArray pow(NDArray other) {
        return apply(Binary.POW, other);
    }

    @Override
    default NDArray pow(double other) {
        return apply(Binary.POW.with(dtype(), other));
    }

    @Override
    default NDArray pow(long other) {
        return apply(Binary.POW.with(dtype(), other));
    }

    @Override
    default NDArray maximum(NDArray other) {
        return apply(Binary.MAXIMUM, other);
    }

    @Override
    default NDArray maximum(double other) {
        return apply(Binary.MAXIMUM.with(dtype(), other));
    }

    @Override
    default NDArray maximum(long other) {
        return apply(Binary.MAXIMUM.with(dtype(), other));
    }

    @Override
    default NDArray minimum(NDArray other) {
        return apply(Binary.MINIMUM, other);
    }

    @Override
    default NDArray minimum(double other) {
        return apply(Binary.MINIMUM.with(dtype(), other));
    }

    @Override
    default NDArray minimum(long other) {
        return apply(Binary.MINIMUM.with(dtype(), other));
    }

    @Override
    default NDArray atan2(NDArray other) {
        return apply(Binary.ATAN2, other);
    }

    @Override
    default NDArray atan2(double other) {
        return apply(Binary.ATAN2.with(dtype(), other));
    }

    @Override
    default NDArray copysign(NDArray other) {
        return apply(Binary.COPYSIGN, other);
    }

    @Override
    default NDArray copysign(double other) {
        return apply(Binary.COPYSIGN.with(dtype(), other));
    }

    @Override
    default NDArray hypot(NDArray other) {
        return apply(Binary.HYPOT, other);
    }

    @Override
    default NDArray hypot(double other) {
        return apply(Binary.HYPOT.with(dtype(), other));
    }

    @Override
    default NDArray logaddexp(NDArray other) {
        return apply(Binary.LOGADDEXP, other);
    }

    @Override
    default NDArray logaddexp(double other) {
        return apply(Binary.LOGADDEXP.with(dtype(), other));
    }

    @Override
    default NDArray nextafter(NDArray other) {
        return apply(Binary.NEXTAFTER, other);
    }

    @Override
    default NDArray nextafter(double other) {
        return apply(Binary.NEXTAFTER.with(dtype(), other));
    }

    @Override
    default NDArray clip(NDArray min, NDArray max) {
        return apply(nodes -> clipped(nodes[0], nodes[1], nodes[2]), min, max);
    }

    @Override
    default NDArray clip(double min, double max) {
        return apply(nodes -> clipped(nodes[0], Scalars.beside(dtype(), min), Scalars.beside(dtype(), max)));
    }

    @Override
    default NDArray clip(long min, long max) {
        Node low = Scalars.beside(dtype(), Math.max(min, Scalars.least(dtype())));
        Node high = Scalars.beside(dtype(), Math.min(max, Scalars.greatest(dtype())));
        return apply(nodes -> clipped(nodes[0], low, high));
    }

    private static Node clipped(Node value, Node min, Node max) {
        return Binary.MINIMUM.of(Binary.MAXIMUM.of(value, min), max);
    }
}
