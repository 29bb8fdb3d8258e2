package io.warpbay.javakernel.host;

import io.warpbay.kernel.Grid;
import io.warpbay.kernel.GridThread;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.IntUnaryOperator;
import java.util.function.LongUnaryOperator;

/** One thread of a grid on the CPU. */
final class HostThread implements GridThread {
    private final Grid.Dim3 blocks;
    private final Grid.Dim3 threads;
    private final HostBlock block;
    private final int number;
    private int sharedArrays;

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
        block.barrier();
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
        return block.shuffle(number, value, lane);
    }

    @Override
    public float atomicAdd(float[] array, int index, float value) {
        return (float) Elements.FLOATS.getAndAdd(array, index, value);
    }

    @Override
    public double atomicAdd(double[] array, int index, double value) {
        return (double) Elements.DOUBLES.getAndAdd(array, index, value);
    }

    @Override
    public int atomicAdd(int[] array, int index, int value) {
        return (int) Elements.INTS.getAndAdd(array, index, value);
    }

    @Override
    public long atomicAdd(long[] array, int index, long value) {
        return (long) Elements.LONGS.getAndAdd(array, index, value);
    }

    @Override
    public int atomicMin(int[] array, int index, int value) {
        return update(array, index, old -> Math.min(old, value));
    }

    @Override
    public long atomicMin(long[] array, int index, long value) {
        return update(array, index, old -> Math.min(old, value));
    }

    @Override
    public int atomicMax(int[] array, int index, int value) {
        return update(array, index, old -> Math.max(old, value));
    }

    @Override
    public long atomicMax(long[] array, int index, long value) {
        return update(array, index, old -> Math.max(old, value));
    }

    @Override
    public int compareAndExchange(int[] array, int index, int expected, int value) {
        return (int) Elements.INTS.compareAndExchange(array, index, expected, value);
    }

    @Override
    public long compareAndExchange(long[] array, int index, long expected, long value) {
        return (long) Elements.LONGS.compareAndExchange(array, index, expected, value);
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

    private static final class Elements {
        static final VarHandle FLOATS = MethodHandles.arrayElementVarHandle(float[].class);
        static final VarHandle DOUBLES = MethodHandles.arrayElementVarHandle(double[].class);
        static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
        static final VarHandle LONGS = MethodHandles.arrayElementVarHandle(long[].class);
    }
}
