package io.warpbay.javakernel.host;

import io.warpbay.internal.math.Philox;
import io.warpbay.kernel.Grid;
import io.warpbay.kernel.GridThread;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.LongUnaryOperator;

/**
 * One thread of a grid on the CPU. It never blocks: at a barrier or a shuffle it begins to wait, the kernel's resumable
 * copy saves its variables here and returns, and the same call ends the wait once the thread is run again.
 */
public final class HostThread implements GridThread {
    private static final long[] NO_WORDS = {};
    private static final Object[] NO_OBJECTS = {};

    private final Grid.Dim3 blocks;
    private final Grid.Dim3 threads;
    private final HostBlock block;
    final int number;
    private int draws;
    private int sharedArrays;

    private Wait wait = Wait.NONE;
    private long offered;
    private int wantedLane;
    private long taken;

    // Two stacks of what the kernel's methods have saved.
    private long[] words = NO_WORDS;
    private int wordCount;
    private Object[] objects = NO_OBJECTS;
    private int objectCount;

    HostThread(Grid grid, HostBlock block, int number) {
        this.blocks = grid.blocks();
        this.threads = grid.threads();
        this.block = block;
        this.number = number;
    }

    @Override
    public int threadX() {
        return number % threads.x();
    }

    @Override
    public int threadY() {
        return number / threads.x() % threads.y();
    }

    @Override
    public int threadZ() {
        return number / threads.x() / threads.y();
    }

    @Override
    public int blockX() {
        return (int) (block.number % blocks.x());
    }

    @Override
    public int blockY() {
        return (int) (block.number / blocks.x() % blocks.y());
    }

    @Override
    public int blockZ() {
        return (int) (block.number / blocks.x() / blocks.y());
    }

    @Override
    public int blockSizeX() {
        return threads.x();
    }

    @Override
    public int blockSizeY() {
        return threads.y();
    }

    @Override
    public int blockSizeZ() {
        return threads.z();
    }

    @Override
    public int gridSizeX() {
        return blocks.x();
    }

    @Override
    public int gridSizeY() {
        return blocks.y();
    }

    @Override
    public int gridSizeZ() {
        return blocks.z();
    }

    @Override
    public void barrier() {
        wait = isWaiting() ? Wait.NONE : Wait.BARRIER;
    }

    @Override
    public float[] sharedFloats(int length) {
        return (float[]) block.shared(sharedArrays++, () -> new float[length]);
    }

    @Override
    public double[] sharedDoubles(int length) {
        return (double[]) block.shared(sharedArrays++, () -> new double[length]);
    }

    @Override
    public int[] sharedInts(int length) {
        return (int[]) block.shared(sharedArrays++, () -> new int[length]);
    }

    @Override
    public long[] sharedLongs(int length) {
        return (long[]) block.shared(sharedArrays++, () -> new long[length]);
    }

    @Override
    public float shuffle(float value, int lane) {
        return Float.intBitsToFloat(shuffle(Float.floatToRawIntBits(value), lane));
    }

    @Override
    public double shuffle(double value, int lane) {
        return Double.longBitsToDouble(shuffle(Double.doubleToRawLongBits(value), lane));
    }

    @Override
    public int shuffle(int value, int lane) {
        return (int) shuffle((long) value, lane);
    }

    @Override
    public long shuffle(long value, int lane) {
        wait = isWaiting() ? Wait.NONE : Wait.SHUFFLE;
        offered = value;
        wantedLane = lane & (HostBlock.WARP - 1);
        return taken;
    }

    @Override
    public float atomicAdd(float[] array, int index, float value) {
        return (float) Elements.FLOATS.getAndAdd(block.atomically(array, index), index, value);
    }

    @Override
    public double atomicAdd(double[] array, int index, double value) {
        return (double) Elements.DOUBLES.getAndAdd(block.atomically(array, index), index, value);
    }

    @Override
    public int atomicAdd(int[] array, int index, int value) {
        return (int) Elements.INTS.getAndAdd(block.atomically(array, index), index, value);
    }

    @Override
    public long atomicAdd(long[] array, int index, long value) {
        return (long) Elements.LONGS.getAndAdd(block.atomically(array, index), index, value);
    }

    @Override
    public int atomicMin(int[] array, int index, int value) {
        return update(block.atomically(array, index), index, old -> Math.min(old, value));
    }

    @Override
    public long atomicMin(long[] array, int index, long value) {
        return update(block.atomically(array, index), index, old -> Math.min(old, value));
    }

    @Override
    public int atomicMax(int[] array, int index, int value) {
        return update(block.atomically(array, index), index, old -> Math.max(old, value));
    }

    @Override
    public long atomicMax(long[] array, int index, long value) {
        return update(block.atomically(array, index), index, old -> Math.max(old, value));
    }

    @Override
    public int compareAndExchange(int[] array, int index, int expected, int value) {
        return (int) Elements.INTS.compareAndExchange(block.atomically(array, index), index, expected, value);
    }

    @Override
    public long compareAndExchange(long[] array, int index, long expected, long value) {
        return (long) Elements.LONGS.compareAndExchange(block.atomically(array, index), index, expected, value);
    }

    @Override
    public long randomLong(long seed) {
        long first = Philox.firstCounter(seed) + globalX() + ((long) globalY() << 32);
        return Philox.bits(Philox.bits(first, (int) seed + globalZ()), ++draws);
    }

    /** Tells whether it is leaving the kernel to wait, or is on its way back to where it did. */
    public boolean isWaiting() {
        return wait != Wait.NONE;
    }

    public void save(long value) {
        words = wordCount < words.length ? words : Arrays.copyOf(words, 2 * wordCount + 8);
        words[wordCount++] = value;
    }

    public void save(int value) {
        save((long) value);
    }

    public void save(float value) {
        save(Float.floatToRawIntBits(value));
    }

    public void save(double value) {
        save(Double.doubleToRawLongBits(value));
    }

    public void save(Object value) {
        objects = objectCount < objects.length ? objects : Arrays.copyOf(objects, 2 * objectCount + 8);
        objects[objectCount++] = value;
    }

    public long restoreLong() {
        return words[--wordCount];
    }

    public int restoreInt() {
        return (int) restoreLong();
    }

    public float restoreFloat() {
        return Float.intBitsToFloat(restoreInt());
    }

    public double restoreDouble() {
        return Double.longBitsToDouble(restoreLong());
    }

    public Object restoreObject() {
        return objects[--objectCount];
    }

    boolean waitsAtShuffle() {
        return wait == Wait.SHUFFLE;
    }

    /** Takes what its shuffle asks for from the lanes of its warp. */
    void exchange(List<HostThread> warp) {
        taken = wantedLane < warp.size() ? warp.get(wantedLane).offered : 0;
    }

    private static int update(int[] array, int index, IntUnaryOperator change) {
        int old;
        do {
            old = (int) Elements.INTS.getVolatile(array, index);
        } while (!Elements.INTS.compareAndSet(array, index, old, change.applyAsInt(old)));
        return old;
    }

    private static long update(long[] array, int index, LongUnaryOperator change) {
        long old;
        do {
            old = (long) Elements.LONGS.getVolatile(array, index);
        } while (!Elements.LONGS.compareAndSet(array, index, old, change.applyAsLong(old)));
        return old;
    }

    private enum Wait {
        NONE,
        BARRIER,
        SHUFFLE
    }

    private static final class Elements {
        static final VarHandle FLOATS = MethodHandles.arrayElementVarHandle(float[].class);
        static final VarHandle DOUBLES = MethodHandles.arrayElementVarHandle(double[].class);
        static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
        static final VarHandle LONGS = MethodHandles.arrayElementVarHandle(long[].class);
    }
}
