package io.warpbay.array;

import java.util.OptionalLong;

/**
 * One entry of a {@link NDArray#slice} call, with Python's meaning: negative positions count from the end, and ranges
 * are cut to fit the axis.
 */
public sealed interface Index {
    /** Returns {@code i}: one position, whose axis is dropped. */
    static Index at(long position) {
        return new At(position);
    }

    /** Returns {@code :}. */
    static Range all() {
        return new Range(OptionalLong.empty(), OptionalLong.empty(), 1);
    }

    /** Returns {@code start:}. */
    static Range from(long start) {
        return new Range(OptionalLong.of(start), OptionalLong.empty(), 1);
    }

    /** Returns {@code :stop}. */
    static Range to(long stop) {
        return new Range(OptionalLong.empty(), OptionalLong.of(stop), 1);
    }

    /** Returns {@code start:stop}. */
    static Range range(long start, long stop) {
        return new Range(OptionalLong.of(start), OptionalLong.of(stop), 1);
    }

    /** Returns {@code None}: a new axis of length one. */
    static Index newAxis() {
        return Marker.NEW_AXIS;
    }

    /** Returns {@code ...}: all axes that the other entries leave out. */
    static Index ellipsis() {
        return Marker.ELLIPSIS;
    }

    /** One position. */
    record At(long position) implements Index {}

    /** Every {@code step}-th position from {@code start} up to, but without, {@code stop}. */
    record Range(OptionalLong start, OptionalLong stop, long step) implements Index {
        /** Refuses a step of zero. */
        public Range {
            if (step == 0) {
                throw new IllegalArgumentException("A slice's step cannot be zero; use 1 for every element");
            }
        }

        /** Returns this range with another step; {@code all().by(-1)} reverses an axis. */
        public Range by(long newStep) {
            return new Range(start, stop, newStep);
        }
    }

    /** The entries that name no position. */
    enum Marker implements Index {
        /** See {@link Index#newAxis()}. */
        NEW_AXIS,
        /** See {@link Index#ellipsis()}. */
        ELLIPSIS
    }
}
