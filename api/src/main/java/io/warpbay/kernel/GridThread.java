package io.warpbay.kernel;

import org.osgi.annotation.versioning.ProviderType;

/**
 * The thread that runs a {@linkplain JavaKernels Java kernel}: where it is in the grid, and how it works with others.
 */
@ProviderType
public interface GridThread {
    /** Returns this thread's index in its block along x. */
    int threadX();

    /** Returns this thread's index in its block along y. */
    int threadY();

    /** Returns this thread's index in its block along z. */
    int threadZ();

    /** Returns the block's index in the grid along x. */
    int blockX();

    /** Returns the block's index in the grid along y. */
    int blockY();

    /** Returns the block's index in the grid along z. */
    int blockZ();

    /** Returns the number of threads in a block along x. */
    int blockSizeX();

    /** Returns the number of threads in a block along y. */
    int blockSizeY();

    /** Returns the number of threads in a block along z. */
    int blockSizeZ();

    /** Returns the number of blocks along x. */
    int gridSizeX();

    /** Returns the number of blocks along y. */
    int gridSizeY();

    /** Returns the number of blocks along z. */
    int gridSizeZ();

    /** Returns this thread's index in the whole grid along x. */
    default int globalX() {
        return blockX() * blockSizeX() + threadX();
    }

    /** Returns this thread's index in the whole grid along y. */
    default int globalY() {
        return blockY() * blockSizeY() + threadY();
    }

    /** Returns this thread's index in the whole grid along z. */
    default int globalZ() {
        return blockZ() * blockSizeZ() + threadZ();
    }

    /** Returns this thread's index in its warp, from 0 to 31. Threads fill warps along x, then y, then z. */
    default int lane() {
        return (threadX() + blockSizeX() * (threadY() + blockSizeY() * threadZ())) & 31;
    }

    /** Waits for all threads of the block that have not returned, and makes their writes visible. */
    void barrier();

    /**
     * Returns an array of zeros that the block's threads share. The length must be a constant, and the call must stand
     * in the kernel's own method, before any branch or loop.
     */
    float[] sharedFloats(int length);

    /** As {@link #sharedFloats}. */
    double[] sharedDoubles(int length);

    /** As {@link #sharedFloats}. */
    int[] sharedInts(int length);

    /** As {@link #sharedFloats}. */
    long[] sharedLongs(int length);

    /**
     * Returns the value that another lane of the warp passes; its number counts modulo 32. All threads of the warp that
     * have not returned must make the call, and the other lane must be among them.
     */
    float shuffle(float value, int lane);

    /** As {@link #shuffle(float, int)}. */
    double shuffle(double value, int lane);

    /** As {@link #shuffle(float, int)}. */
    int shuffle(int value, int lane);

    /** As {@link #shuffle(float, int)}. */
    long shuffle(long value, int lane);

    /** Adds to an element of a parameter or of shared memory in one step, and returns what it was before. */
    float atomicAdd(float[] array, int index, float value);

    /** As {@link #atomicAdd(float[], int, float)}. */
    double atomicAdd(double[] array, int index, double value);

    /** As {@link #atomicAdd(float[], int, float)}. */
    int atomicAdd(int[] array, int index, int value);

    /** As {@link #atomicAdd(float[], int, float)}. */
    long atomicAdd(long[] array, int index, long value);

    /** As {@link #atomicAdd(float[], int, float)}, keeping the lesser value. */
    int atomicMin(int[] array, int index, int value);

    /** As {@link #atomicMin(int[], int, int)}. */
    long atomicMin(long[] array, int index, long value);

    /** As {@link #atomicAdd(float[], int, float)}, keeping the greater value. */
    int atomicMax(int[] array, int index, int value);

    /** As {@link #atomicMax(int[], int, int)}. */
    long atomicMax(long[] array, int index, long value);

    /** As {@link #atomicAdd(float[], int, float)}, replacing the element if it is the expected one. */
    int compareAndExchange(int[] array, int index, int expected, int value);

    /** As {@link #compareAndExchange(int[], int, int, int)}. */
    long compareAndExchange(long[] array, int index, long expected, long value);

    /**
     * Returns this thread's next 64 random bits. They follow from the seed, the thread's place in the whole grid and
     * the number of its earlier draws, and so are the same on every device. Give each launch a seed of its own.
     *
     * @since 1.1
     */
    long randomLong(long seed);

    /** As {@link #randomLong}, from zero up to, but without, a positive bound. */
    default int randomInt(long seed, int bound) {
        if (bound <= 0) {
            throw new ArithmeticException("bound must be positive");
        }
        return (int) ((randomLong(seed) >>> 1) % bound);
    }

    /** As {@link #randomLong}, from zero up to, but without, one. */
    default float randomFloat(long seed) {
        return (int) (randomLong(seed) >>> 40) * 0x1p-24f;
    }

    /** As {@link #randomFloat}. */
    default double randomDouble(long seed) {
        return (double) (randomLong(seed) >>> 11) * 0x1p-53;
    }

    /** As {@link #randomLong}, standard normal. Its last bits differ between devices, as {@link Math#log}'s do. */
    default double randomGaussian(long seed) {
        double radius = Math.sqrt(-2 * Math.log(1 - randomDouble(seed)));
        return radius * Math.sin((randomDouble(seed) - 0.5) * Math.PI);
    }
}
