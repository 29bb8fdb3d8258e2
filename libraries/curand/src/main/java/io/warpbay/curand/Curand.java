package io.warpbay.curand;

import io.warpbay.array.DType;
import io.warpbay.internal.library.Binding;

/** The functions of cuRAND, whose handle is a Philox generator. */
public interface Curand extends Binding {
    /** See {@link Distributions.Generator#fill}. */
    void fill(long generator, long seed, DType type, long target, long count);

    @Override
    default boolean keepsDeviceState() {
        return true;
    }

    /** A replay would repeat the same numbers. */
    @Override
    default boolean isRecordable() {
        return false;
    }

    /** A generator does so whenever it has been given a seed. */
    @Override
    default boolean synchronisesDevice() {
        return true;
    }
}
