package io.warpbay.devices.samples;

import io.warpbay.kernel.GridThread;

/** Kernels that between them use all of {@link GridThread}. */
public final class SampleKernels {
    static final long SEED = Long.parseLong("41");

    private SampleKernels() {}

    static void places(GridThread t, int[] out) {
        int width = t.gridSizeX() * t.blockSizeX();
        int height = t.gridSizeY() * t.blockSizeY();
        int[] own = {
            t.threadX(),
            t.threadY(),
            t.threadZ(),
            t.blockX(),
            t.blockY(),
            t.blockZ(),
            t.lane(),
            t.gridSizeZ() * t.blockSizeZ()
        };
        for (int i = 0; i < own.length; i++) {
            out[((t.globalZ() * height + t.globalY()) * width + t.globalX()) * own.length + i] = own[i];
        }
    }

    static void scalars(
            GridThread t,
            boolean z,
            byte b,
            char c,
            short s,
            int i,
            long l,
            float f,
            double d,
            double[] out,
            byte[] bytes,
            short[] shorts) {
        out[0] = (z ? 1 : 0) + b + c + s + i + l + f + d + SEED;
        bytes[0] += b;
        shorts[0] *= s;
    }

    static void warpSums(GridThread t, int[] ints, long[] longs, float[] floats, double[] doubles) {
        int at = t.globalX();
        for (int distance = 16; distance > 0; distance /= 2) {
            ints[at] += t.shuffle(ints[at], t.lane() ^ distance);
            longs[at] += t.shuffle(longs[at], t.lane() ^ distance);
            floats[at] += t.shuffle(floats[at], t.lane() + distance);
            doubles[at] += t.shuffle(doubles[at], t.lane() - distance);
        }
    }

    static void atomics(GridThread t, int[] ints, long[] longs, float[] floats, double[] doubles) {
        int i = t.globalX();
        t.atomicAdd(ints, 0, i);
        t.atomicMin(ints, 1, -i);
        t.atomicMax(ints, 2, i);
        t.atomicAdd(longs, 0, -((long) i << 32));
        t.atomicMin(longs, 1, -((long) i << 32));
        t.atomicMax(longs, 2, (long) i << 32);
        t.atomicAdd(floats, 0, 0.5f);
        t.atomicAdd(doubles, 0, i);
        if (t.compareAndExchange(ints, 3, 0, -1) == 0) {
            t.atomicAdd(ints, 4, 1);
        }
        if (t.compareAndExchange(longs, 3, 0, -1) == 0) {
            t.atomicAdd(longs, 4, 1);
        }
    }

    /** Threads beyond the data leave before the barrier. */
    static void reverseBlocks(GridThread t, long[] values) {
        long[] own = t.sharedLongs(48);
        double[] untouched = t.sharedDoubles(48);
        if (t.globalX() >= values.length) {
            return;
        }
        own[t.threadX()] = values[t.globalX()];
        t.barrier();
        store(values, t.globalX(), own[own.length - 1 - t.threadX()] + (long) untouched[t.threadX()]);
    }

    static void quotients(GridThread t, int[] indices, int[] divisors, long[] out) {
        int divisor = divisors[indices[t.globalX()]];
        t.barrier();
        store(out, t.globalX(), quotient(100, divisor));
    }

    private static int quotient(int a, int b) {
        return a / b;
    }

    private static void store(long[] array, int index, long value) {
        array[index] = value;
    }
}
