package io.warpbay.cpu;

import io.warpbay.array.DType;
import io.warpbay.internal.backend.Floats;
import io.warpbay.internal.backend.Parts;

/**
 * A block of values while they are computed: any floating-point type as doubles, complex ones as two, and all else as
 * longs.
 */
final class Values {
    private static final double[] NO_REALS = {};
    private static final long[] NO_INTEGERS = {};

    final DType type;
    final double[] reals;
    final double[] imaginaries;
    final long[] integers;

    Values(DType type, int capacity) {
        this.type = type;
        boolean inexact = Parts.typeOf(type).isFloating();
        reals = inexact ? new double[capacity] : NO_REALS;
        imaginaries = type.isComplex() ? new double[capacity] : NO_REALS;
        integers = inexact ? NO_INTEGERS : new long[capacity];
    }

    /** Rounds or wraps the first values to what the type can hold. */
    void narrow(int count) {
        int spare = Long.SIZE - type.bytes() * Byte.SIZE;
        switch (type) {
            case FLOAT32 -> {
                for (int i = 0; i < count; i++) {
                    reals[i] = (float) reals[i];
                }
            }
            case FLOAT16, BFLOAT16 -> {
                for (int i = 0; i < count; i++) {
                    reals[i] = Floats.round(type, reals[i]);
                }
            }
            case INT8, INT16, INT32 -> {
                for (int i = 0; i < count; i++) {
                    integers[i] = integers[i] << spare >> spare;
                }
            }
            case UINT8, UINT16, UINT32 -> {
                for (int i = 0; i < count; i++) {
                    integers[i] &= -1L >>> spare;
                }
            }
            default -> {}
        }
    }

    /** Returns what to exclusive-or with integers so that they compare rightly as signed ones. */
    long signFlip() {
        return type == DType.UINT64 ? Long.MIN_VALUE : 0;
    }
}
