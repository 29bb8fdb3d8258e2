package io.warpbay.engine.ops.elementwise;

import io.warpbay.array.NDArray;
import io.warpbay.array.ScalarFirstFunctions;
import io.warpbay.engine.scope.ArrayCore;

/** Implements {@link ScalarFirstFunctions}. */
public interface ScalarFirstOps extends ArrayCore {
    @Override
    default NDArray rsubtract(double first) {
        return apply(Binary.SUBTRACT.after(dtype(), first));
    }

    @Override
    default NDArray rsubtract(long first) {
        return apply(Binary.SUBTRACT.after(dtype(), first));
    }

    @Override
    default NDArray rdivide(double first) {
        return apply(Binary.DIVIDE.after(dtype(), first));
    }

    @Override
    default NDArray rdivide(long first) {
        return apply(Binary.DIVIDE.after(dtype(), first));
    }

    @Override
    default NDArray rfloorDivide(double first) {
        return apply(Binary.FLOOR_DIVIDE.after(dtype(), first));
    }

    @Override
    default NDArray rfloorDivide(long first) {
        return apply(Binary.FLOOR_DIVIDE.after(dtype(), first));
    }

    @Override
    default NDArray rremainder(double first) {
        return apply(Binary.REMAINDER.after(dtype(), first));
    }

    @Override
    default NDArray rremainder(long first) {
        return apply(Binary.REMAINDER.after(dtype(), first));
    }

    @Override
    default NDArray rpow(double first) {
        return apply(Binary.POW.after(dtype(), first));
    }

    @Override
    default NDArray rpow(long first) {
        return apply(Binary.POW.after(dtype(), first));
    }
}
