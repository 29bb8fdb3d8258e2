package io.warpbay.cpu.services;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.random.RandomArrays;
import java.util.random.RandomGenerator;

/** {@link RandomArrays} through the scope's own generator. */
public final class ScopeRandomArrays implements RandomArrays {
    @Override
    public NDArray uniform(Scope scope, RandomGenerator seeds, DType dtype, long... shape) {
        return scope.uniform(seeds, dtype, shape);
    }

    @Override
    public NDArray normal(Scope scope, RandomGenerator seeds, DType dtype, long... shape) {
        return scope.normal(seeds, dtype, shape);
    }

    @Override
    public NDArray integers(Scope scope, RandomGenerator seeds, long low, long high, long... shape) {
        return scope.integers(seeds, low, high, shape);
    }
}
