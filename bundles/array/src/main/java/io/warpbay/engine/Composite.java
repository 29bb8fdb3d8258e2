package io.warpbay.engine;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.internal.math.Work;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** What the functions that are written in terms of others are made of. */
interface Composite extends NDArray {
    /** Returns the service of a type for this array's device, or throws why there is none. */
    <T> T library(Class<T> type);

    /** Returns a function of this array, and frees all else that it makes. */
    default NDArray derive(UnaryOperator<NDArray> function) {
        try (Work work = Work.on(this)) {
            return work.keep(function.apply(work.take(this)));
        }
    }

    /** As {@link #derive(UnaryOperator)}, for two arrays in the type that holds both. */
    default NDArray derive(NDArray other, BinaryOperator<NDArray> function) {
        try (Work work = Work.on(this, other)) {
            DType type = dtype().resultType(other.dtype());
            return work.keep(function.apply(work.take(this, type), work.take(other, type)));
        }
    }

    /** As {@link #derive(UnaryOperator)}, for a function of rows that is to work along another axis. */
    default NDArray alongLast(int axis, UnaryOperator<NDArray> function) {
        return derive(a -> function.apply(a.moveaxis(axis, -1)).moveaxis(-1, axis));
    }
}
