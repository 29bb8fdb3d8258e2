package io.warpbay.engine.ops.statistics;

import io.warpbay.array.ClosenessFunctions;
import io.warpbay.array.NDArray;
import io.warpbay.engine.scope.ArrayCore;
import io.warpbay.internal.math.Types;

/** Implements {@link ClosenessFunctions}. */
public interface ClosenessOps extends ArrayCore {
    @Override
    default NDArray isclose(NDArray other) {
        return isclose(other, 1e-5, 1e-8, false);
    }

    @Override
    default NDArray isclose(NDArray other, double rtol, double atol, boolean equalNan) {
        return derive(other, (first, second) -> {
            NDArray a = first.astype(Types.precise(first.dtype()));
            NDArray b = second.astype(a.dtype());
            NDArray near = a.subtract(b).abs().lessEqual(b.abs().multiply(rtol).add(atol));
            NDArray close = near.logicalAnd(b.isfinite()).logicalOr(a.equal(b));
            return equalNan ? close.logicalOr(a.isnan().logicalAnd(b.isnan())) : close;
        });
    }

    @Override
    default boolean allclose(NDArray other) {
        return holdsThroughout(isclose(other));
    }

    @Override
    default boolean allclose(NDArray other, double rtol, double atol, boolean equalNan) {
        return holdsThroughout(isclose(other, rtol, atol, equalNan));
    }

    private static boolean holdsThroughout(NDArray condition) {
        try (condition;
                NDArray all = condition.all()) {
            return all.toBoolean();
        }
    }
}
