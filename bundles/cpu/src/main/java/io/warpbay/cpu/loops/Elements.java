package io.warpbay.cpu.loops;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.layout.Floats;
import io.warpbay.internal.memory.View;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;

/** Moves evenly spaced elements between a view's memory and a block of values. */
public final class Elements {
    private final DType type;
    private final Buffer buffer;
    private final long offset;

    public Elements(View view) {
        type = view.type();
        buffer = CpuMemory.bufferOf(view);
        offset = view.layout().offset();
    }

    /** Reads from {@code distance} past the view's first element. */
    public void load(long distance, long stride, Values values, int at, int count) {
        int from = (int) (offset + distance);
        int step = (int) stride;
        long[] integers = values.integers;
        double[] reals = values.reals;
        long mask = type.isUnsigned() ? -1L >>> (Long.SIZE - type.bytes() * Byte.SIZE) : -1;
        if (type.isComplex()) {
            for (int i = 0; i < count; i++) {
                reals[at + i] = part(2 * (from + i * step));
                values.imaginaries[at + i] = part(2 * (from + i * step) + 1);
            }
        } else if (buffer instanceof FloatBuffer floats) {
            for (int i = 0; i < count; i++) {
                reals[at + i] = floats.get(from + i * step);
            }
        } else if (buffer instanceof DoubleBuffer doubles && step == 1) {
            doubles.get(from, reals, at, count);
        } else if (buffer instanceof DoubleBuffer doubles) {
            for (int i = 0; i < count; i++) {
                reals[at + i] = doubles.get(from + i * step);
            }
        } else if (buffer instanceof LongBuffer longs) {
            for (int i = 0; i < count; i++) {
                integers[at + i] = longs.get(from + i * step);
            }
        } else if (buffer instanceof IntBuffer ints) {
            for (int i = 0; i < count; i++) {
                integers[at + i] = ints.get(from + i * step) & mask;
            }
        } else if (buffer instanceof ShortBuffer shorts && type.isFloating()) {
            for (int i = 0; i < count; i++) {
                reals[at + i] = Floats.decode(type, shorts.get(from + i * step));
            }
        } else if (buffer instanceof ShortBuffer shorts) {
            for (int i = 0; i < count; i++) {
                integers[at + i] = shorts.get(from + i * step) & mask;
            }
        } else {
            for (int i = 0; i < count; i++) {
                byte value = ((ByteBuffer) buffer).get(from + i * step);
                integers[at + i] = type == DType.BOOL && value != 0 ? 1 : value & mask;
            }
        }
    }

    /** The reverse of {@link #load}, for values that have been narrowed. */
    public void store(long distance, long stride, Values values, int at, int count) {
        int to = (int) (offset + distance);
        int step = (int) stride;
        long[] integers = values.integers;
        double[] reals = values.reals;
        if (type.isComplex()) {
            for (int i = 0; i < count; i++) {
                setPart(2 * (to + i * step), reals[at + i]);
                setPart(2 * (to + i * step) + 1, values.imaginaries[at + i]);
            }
        } else if (buffer instanceof FloatBuffer floats) {
            for (int i = 0; i < count; i++) {
                floats.put(to + i * step, (float) reals[at + i]);
            }
        } else if (buffer instanceof DoubleBuffer doubles && step == 1) {
            doubles.put(to, reals, at, count);
        } else if (buffer instanceof DoubleBuffer doubles) {
            for (int i = 0; i < count; i++) {
                doubles.put(to + i * step, reals[at + i]);
            }
        } else if (buffer instanceof LongBuffer longs) {
            for (int i = 0; i < count; i++) {
                longs.put(to + i * step, integers[at + i]);
            }
        } else if (buffer instanceof IntBuffer ints) {
            for (int i = 0; i < count; i++) {
                ints.put(to + i * step, (int) integers[at + i]);
            }
        } else if (buffer instanceof ShortBuffer shorts) {
            for (int i = 0; i < count; i++) {
                shorts.put(
                        to + i * step,
                        type.isFloating() ? Floats.encode(type, (float) reals[at + i]) : (short) integers[at + i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                ((ByteBuffer) buffer).put(to + i * step, (byte) integers[at + i]);
            }
        }
    }

    /** As {@link #load}, for float32 as it is. */
    public void loadSingles(long distance, long stride, float[] singles, int at, int count) {
        FloatBuffer floats = (FloatBuffer) buffer;
        if (stride == 1) {
            floats.get((int) (offset + distance), singles, at, count);
        } else if (stride == 0) {
            Arrays.fill(singles, at, at + count, floats.get((int) (offset + distance)));
        } else {
            for (int i = 0; i < count; i++) {
                singles[at + i] = floats.get((int) (offset + distance + i * stride));
            }
        }
    }

    /** The reverse of {@link #loadSingles}. */
    public void storeSingles(long distance, long stride, float[] singles, int at, int count) {
        FloatBuffer floats = (FloatBuffer) buffer;
        if (stride == 1) {
            floats.put((int) (offset + distance), singles, at, count);
        } else {
            for (int i = 0; i < count; i++) {
                floats.put((int) (offset + distance + i * stride), singles[at + i]);
            }
        }
    }

    private double part(int index) {
        return buffer instanceof FloatBuffer floats ? floats.get(index) : ((DoubleBuffer) buffer).get(index);
    }

    private void setPart(int index, double value) {
        if (buffer instanceof FloatBuffer floats) {
            floats.put(index, (float) value);
        } else {
            ((DoubleBuffer) buffer).put(index, value);
        }
    }
}
