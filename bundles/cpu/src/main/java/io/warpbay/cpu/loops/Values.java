package io.warpbay.cpu.loops;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.compiler.layout.Floats;
import io.warpbay.internal.compiler.layout.Parts;
import java.util.Arrays;

/**
 * A block of values while they are computed: any floating-point type as doubles, complex ones as two, and all else as
 * longs. Float32 may also be kept as it is.
 */
public final class Values {
    /** Small enough for a program's values to stay in the nearest caches. */
    public static final int BLOCK = 2048;

    /** The number of values that are worth handing to another thread. */
    public static final int GRAIN = 1 << 13;

    private static final double[] NO_REALS = {};
    private static final long[] NO_INTEGERS = {};
    private static final float[] NO_SINGLES = {};

    public final DType type;
    public final double[] reals;
    public final double[] imaginaries;
    public final float[] singles;
    public final long[] integers;

    public Values(DType type, int capacity) {
        this(type, capacity, false);
    }

    public Values(DType type, int capacity, boolean withSingles) {
        this.type = type;
        singles = withSingles ? new float[capacity] : NO_SINGLES;
        boolean inexact = Parts.typeOf(type).isFloating();
        reals = inexact ? new double[capacity] : NO_REALS;
        imaginaries = type.isComplex() ? new double[capacity] : NO_REALS;
        integers = inexact ? NO_INTEGERS : new long[capacity];
    }

    public void toReals(int count) {
        for (int i = 0; i < count; i++) {
            reals[i] = singles[i];
        }
    }

    public void toSingles(int count) {
        for (int i = 0; i < count; i++) {
            singles[i] = (float) reals[i];
        }
    }

    /** Rounds or wraps the first values to what the type can hold. */
    public void narrow(int count) {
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

    /** Takes the first values of another block of its type. */
    public void copy(Values other, int count) {
        System.arraycopy(other.integers, 0, integers, 0, Math.min(count, integers.length));
        System.arraycopy(other.reals, 0, reals, 0, Math.min(count, reals.length));
        System.arraycopy(other.imaginaries, 0, imaginaries, 0, Math.min(count, imaginaries.length));
    }

    /** Sets some values to one of another block of its type. Float32 goes to {@link #singles}. */
    public void fill(int at, int count, Values other, int from) {
        if (type == DType.FLOAT32) {
            Arrays.fill(singles, at, at + count, (float) other.reals[from]);
        } else if (integers.length > 0) {
            Arrays.fill(integers, at, at + count, other.integers[from]);
        } else {
            Arrays.fill(reals, at, at + count, other.reals[from]);
            if (type.isComplex()) {
                Arrays.fill(imaginaries, at, at + count, other.imaginaries[from]);
            }
        }
    }

    void clear(int at) {
        if (integers.length > 0) {
            integers[at] = 0;
            return;
        }
        reals[at] = 0;
        if (type.isComplex()) {
            imaginaries[at] = 0;
        }
    }

    public void set(int at, Values other, int from) {
        if (integers.length > 0) {
            integers[at] = other.integers[from];
            return;
        }
        reals[at] = other.reals[from];
        if (type.isComplex()) {
            imaginaries[at] = other.imaginaries[from];
        }
    }

    /** Adds without narrowing. The sum of booleans is whether any is true. */
    public void add(int at, Values other, int from) {
        if (integers.length > 0) {
            integers[at] =
                    type == DType.BOOL ? integers[at] | other.integers[from] : integers[at] + other.integers[from];
            return;
        }
        reals[at] += other.reals[from];
        if (type.isComplex()) {
            imaginaries[at] += other.imaginaries[from];
        }
    }

    /** Multiplies without narrowing. */
    public void multiply(int at, Values other, int from) {
        if (integers.length > 0) {
            integers[at] *= other.integers[from];
        } else if (type.isComplex()) {
            double real = reals[at];
            reals[at] = real * other.reals[from] - imaginaries[at] * other.imaginaries[from];
            imaginaries[at] = real * other.imaginaries[from] + imaginaries[at] * other.reals[from];
        } else {
            reals[at] *= other.reals[from];
        }
    }

    /** Combines a value with one of another block by a sum, a product, a minimum or a maximum, without narrowing. */
    public void combine(Reduction reduction, int at, Values other, int from) {
        boolean least = reduction == Reduction.MIN;
        if (reduction == Reduction.SUM) {
            add(at, other, from);
        } else if (reduction == Reduction.PROD) {
            multiply(at, other, from);
        } else if (integers.length == 0) {
            reals[at] = least ? Math.min(reals[at], other.reals[from]) : Math.max(reals[at], other.reals[from]);
        } else if (least == (other.sortKey(from) < sortKey(at))) {
            integers[at] = other.integers[from];
        }
    }

    /** Returns a number that has a real value's order, in which NaN is the greatest and the zeros are equal. */
    public long sortKey(int at) {
        if (integers.length > 0) {
            return integers[at] ^ signFlip();
        }
        long bits = Double.doubleToLongBits(reals[at]);
        return bits < 0 ? Long.MIN_VALUE - bits : bits;
    }

    /** Returns what to exclusive-or with integers so that they compare rightly as signed ones. */
    public long signFlip() {
        return type == DType.UINT64 ? Long.MIN_VALUE : 0;
    }
}
