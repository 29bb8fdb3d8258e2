package io.warpbay.examples;

import io.warpbay.kernel.Grid;
import io.warpbay.kernel.GridThread;

/** Five classic kernels in Java. Each runs with {@code javaKernels.compile(GridKernels.class, name).launch(...)}. */
public final class GridKernels {
    /** The side of the square blocks that {@link #matmul} runs in. */
    public static final int TILE = 16;

    /** The threads in a block of {@link #accelerate}. */
    public static final int BODIES_PER_BLOCK = 128;

    /** The bins of {@link #histogram}. */
    public static final int BINS = 256;

    /** Keeps the force between bodies finite when they meet. */
    public static final float SOFTENING = 1e-3f;

    private GridKernels() {}

    /** Adds a multiple of x to y, with one thread for each element. */
    public static void saxpy(GridThread thread, float a, float[] x, float[] y) {
        int i = thread.globalX();
        if (i < y.length) {
            y[i] = Math.fma(a, x[i], y[i]);
        }
    }

    /** Gives each inner cell of a plate the mean of its four neighbours, on a 2-d grid that covers the plate. */
    public static void stencil(GridThread thread, int width, int height, float[] before, float[] after) {
        int x = thread.globalX();
        int y = thread.globalY();
        if (x > 0 && y > 0 && x < width - 1 && y < height - 1) {
            int at = y * width + x;
            after[at] = 0.25f * (before[at - 1] + before[at + 1] + before[at - width] + before[at + width]);
        }
    }

    /** Sums the gravity on each body, with one thread for each. Bodies are rows of x, y, z and mass. */
    public static void accelerate(GridThread thread, float[] bodies, float[] accelerations) {
        float[] tile = thread.sharedFloats(4 * BODIES_PER_BLOCK);
        int count = bodies.length / 4;
        int own = Math.min(thread.globalX(), count - 1);
        float x = bodies[4 * own];
        float y = bodies[4 * own + 1];
        float z = bodies[4 * own + 2];
        float[] sum = new float[3];
        for (int first = 0; first < count; first += BODIES_PER_BLOCK) {
            for (int i = thread.threadX(); i < tile.length; i += BODIES_PER_BLOCK) {
                tile[i] = 4 * first + i < bodies.length ? bodies[4 * first + i] : 0;
            }
            thread.barrier();
            for (int other = 0; other < BODIES_PER_BLOCK; other++) {
                float dx = tile[4 * other] - x;
                float dy = tile[4 * other + 1] - y;
                float dz = tile[4 * other + 2] - z;
                float squared = Math.fma(dx, dx, Math.fma(dy, dy, Math.fma(dz, dz, SOFTENING)));
                float pull = tile[4 * other + 3] / (squared * (float) Math.sqrt(squared));
                sum[0] = Math.fma(pull, dx, sum[0]);
                sum[1] = Math.fma(pull, dy, sum[1]);
                sum[2] = Math.fma(pull, dz, sum[2]);
            }
            thread.barrier();
        }
        if (thread.globalX() < count) {
            for (int axis = 0; axis < 3; axis++) {
                accelerations[3 * own + axis] = sum[axis];
            }
        }
    }

    /** Multiplies square matrices through tiles in shared memory, on a 2-d grid that covers the product. */
    public static void matmul(GridThread thread, int n, float[] a, float[] b, float[] product) {
        float[] left = thread.sharedFloats(TILE * TILE);
        float[] right = thread.sharedFloats(TILE * TILE);
        int x = thread.threadX();
        int y = thread.threadY();
        int column = thread.globalX();
        int row = thread.globalY();
        float sum = 0;
        for (int first = 0; first < n; first += TILE) {
            left[y * TILE + x] = row < n && first + x < n ? a[row * n + first + x] : 0;
            right[y * TILE + x] = column < n && first + y < n ? b[(first + y) * n + column] : 0;
            thread.barrier();
            for (int k = 0; k < TILE; k++) {
                sum = Math.fma(left[y * TILE + k], right[k * TILE + x], sum);
            }
            thread.barrier();
        }
        if (row < n && column < n) {
            product[row * n + column] = sum;
        }
    }

    /** Counts values from zero up to one in equal bins. A grid of any size will do. */
    public static void histogram(GridThread thread, float[] values, int[] counts) {
        int[] own = thread.sharedInts(BINS);
        for (int i = thread.globalX(); i < values.length; i += thread.gridSizeX() * thread.blockSizeX()) {
            thread.atomicAdd(own, (int) (values[i] * BINS), 1);
        }
        thread.barrier();
        for (int bin = thread.threadX(); bin < BINS; bin += thread.blockSizeX()) {
            thread.atomicAdd(counts, bin, own[bin]);
        }
    }

    /** Returns a grid of square blocks with a thread for each cell of a matrix. */
    public static Grid tiles(int width, int height) {
        return new Grid(
                new Grid.Dim3((width + TILE - 1) / TILE, (height + TILE - 1) / TILE, 1),
                new Grid.Dim3(TILE, TILE, 1),
                0);
    }
}
