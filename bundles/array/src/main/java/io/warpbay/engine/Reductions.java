package io.warpbay.engine;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.internal.backend.Reduction;
import io.warpbay.internal.math.Types;
import java.util.OptionalDouble;

/** The reductions of the API, in terms of a device's. */
interface Reductions extends NDArray {
    /** Reduces the values, converted to {@code type}. Over no values it gives {@code identity}, if there is one. */
    NDArray reduce(Reduction reduction, DType type, OptionalDouble identity, int[] axes);

    @Override
    default NDArray sum(int... axes) {
        return reduce(Reduction.SUM, Promotion.ofTotals(dtype()), OptionalDouble.of(0), axes);
    }

    @Override
    default NDArray prod(int... axes) {
        return reduce(Reduction.PROD, Promotion.ofTotals(dtype()), OptionalDouble.of(1), axes);
    }

    @Override
    default NDArray mean(int... axes) {
        return reduce(
                Reduction.MEAN,
                Types.isInexact(dtype()) ? dtype() : DType.FLOAT64,
                OptionalDouble.of(Double.NaN),
                axes);
    }

    @Override
    default NDArray min(int... axes) {
        return reduce(Reduction.MIN, dtype(), OptionalDouble.empty(), axes);
    }

    @Override
    default NDArray max(int... axes) {
        return reduce(Reduction.MAX, dtype(), OptionalDouble.empty(), axes);
    }

    @Override
    default NDArray argmin(int... axes) {
        return reduce(Reduction.ARGMIN, dtype(), OptionalDouble.empty(), axes);
    }

    @Override
    default NDArray argmax(int... axes) {
        return reduce(Reduction.ARGMAX, dtype(), OptionalDouble.empty(), axes);
    }

    @Override
    default NDArray any(int... axes) {
        return reduce(Reduction.MAX, DType.BOOL, OptionalDouble.of(0), axes);
    }

    @Override
    default NDArray all(int... axes) {
        return reduce(Reduction.MIN, DType.BOOL, OptionalDouble.of(1), axes);
    }
}
