package io.warpbay.engine.io;

import io.warpbay.array.DType;
import io.warpbay.array.HostBuffer;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.array.SharedArray;
import io.warpbay.device.Event;
import io.warpbay.engine.io.npy.NpyFiles;
import io.warpbay.engine.scope.ArrayCore;
import io.warpbay.engine.scope.GraphArray;
import io.warpbay.internal.memory.Buffers;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Implements the copies between an array and Java's arrays, buffers, files and other devices. */
public interface TransferOps extends ArrayCore {
    @Override
    default NDArray toDevice(Scope target) {
        return Exchange.copy(this, target);
    }

    @Override
    default SharedArray share() {
        return Exchange.share(GraphArray.of(this));
    }

    @Override
    default void save(Path file) {
        ArraySnapshot.using(List.of(this), values -> NpyFiles.save(values.get(0), file));
    }

    @Override
    default Event copyFromAsync(HostBuffer source) {
        return Transfers.uploadAsync(GraphArray.of(this), source);
    }

    @Override
    default Event copyToAsync(HostBuffer target) {
        return Transfers.downloadAsync(GraphArray.of(this), target);
    }

    @Override
    default NDArray copyFrom(Buffer source) {
        return upload(elementsOf(source), typeOf(source));
    }

    @Override
    default NDArray copyFrom(boolean[] source) {
        byte[] bytes = new byte[source.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = source[i] ? (byte) 1 : 0;
        }
        return upload(ByteBuffer.wrap(bytes), DType.BOOL);
    }

    @Override
    default NDArray copyFrom(byte[] source) {
        return upload(ByteBuffer.wrap(source), DType.INT8);
    }

    @Override
    default NDArray copyFrom(short[] source) {
        return upload(ShortBuffer.wrap(source), DType.INT16);
    }

    @Override
    default NDArray copyFrom(int[] source) {
        return upload(IntBuffer.wrap(source), DType.INT32);
    }

    @Override
    default NDArray copyFrom(long[] source) {
        return upload(LongBuffer.wrap(source), DType.INT64);
    }

    @Override
    default NDArray copyFrom(float[] source) {
        return upload(FloatBuffer.wrap(source), DType.FLOAT32);
    }

    @Override
    default NDArray copyFrom(double[] source) {
        return upload(DoubleBuffer.wrap(source), DType.FLOAT64);
    }

    @Override
    default void copyTo(Buffer target) {
        if (target.isReadOnly()) {
            throw new IllegalArgumentException("The buffer is read-only; pass one that can be written");
        }
        download(elementsOf(target), typeOf(target));
    }

    @Override
    default void copyTo(boolean[] target) {
        byte[] bytes = new byte[target.length];
        download(ByteBuffer.wrap(bytes), DType.BOOL);
        for (int i = 0; i < bytes.length; i++) {
            target[i] = bytes[i] != 0;
        }
    }

    @Override
    default void copyTo(byte[] target) {
        download(ByteBuffer.wrap(target), DType.INT8);
    }

    @Override
    default void copyTo(short[] target) {
        download(ShortBuffer.wrap(target), DType.INT16);
    }

    @Override
    default void copyTo(int[] target) {
        download(IntBuffer.wrap(target), DType.INT32);
    }

    @Override
    default void copyTo(long[] target) {
        download(LongBuffer.wrap(target), DType.INT64);
    }

    @Override
    default void copyTo(float[] target) {
        download(FloatBuffer.wrap(target), DType.FLOAT32);
    }

    @Override
    default void copyTo(double[] target) {
        download(DoubleBuffer.wrap(target), DType.FLOAT64);
    }

    @Override
    default boolean[] toBooleanArray() {
        boolean[] values = new boolean[javaLength()];
        copyTo(values);
        return values;
    }

    @Override
    default byte[] toByteArray() {
        byte[] values = new byte[javaLength()];
        copyTo(values);
        return values;
    }

    @Override
    default short[] toShortArray() {
        short[] values = new short[javaLength()];
        copyTo(values);
        return values;
    }

    @Override
    default int[] toIntArray() {
        int[] values = new int[javaLength()];
        copyTo(values);
        return values;
    }

    @Override
    default long[] toLongArray() {
        long[] values = new long[javaLength()];
        copyTo(values);
        return values;
    }

    @Override
    default float[] toFloatArray() {
        float[] values = new float[javaLength()];
        copyTo(values);
        return values;
    }

    @Override
    default double[] toDoubleArray() {
        double[] values = new double[javaLength()];
        copyTo(values);
        return values;
    }

    @Override
    default <T> T toArray(Class<T> type) {
        return NestedArrays.write(this, type);
    }

    @Override
    default boolean toBoolean() {
        return single().toBooleanArray()[0];
    }

    @Override
    default long toLong() {
        return single().toLongArray()[0];
    }

    @Override
    default double toDouble() {
        // Widening here saves a kernel in the commonest read of all.
        return dtype() == DType.FLOAT32 ? single().toFloatArray()[0] : single().toDoubleArray()[0];
    }

    private NDArray single() {
        if (size() != 1) {
            throw new IllegalArgumentException(
                    "Only an array of one element is a single value, but this one has the shape "
                            + Arrays.toString(shape()) + "; reduce or slice it first");
        }
        return this;
    }

    private int javaLength() {
        if (size() > Buffers.MAX_ELEMENTS) {
            throw new IllegalArgumentException("No Java array holds " + size() + " elements; read the array in slices");
        }
        return (int) size();
    }

    private Buffer elementsOf(Buffer buffer) {
        if (!(buffer instanceof ByteBuffer bytes)) {
            return buffer.slice();
        }
        if (bytes.remaining() != size() * dtype().bytes()) {
            throw new IllegalArgumentException("The " + dtype() + " array of shape " + Arrays.toString(shape())
                    + " has " + size() * dtype().bytes() + " bytes, but the buffer has " + bytes.remaining()
                    + " remaining");
        }
        return Buffers.view(bytes, dtype());
    }

    private DType typeOf(Buffer buffer) {
        if (buffer instanceof ByteBuffer) {
            return dtype();
        }
        if (buffer instanceof ShortBuffer) {
            return DType.INT16;
        }
        if (buffer instanceof IntBuffer) {
            return DType.INT32;
        }
        if (buffer instanceof LongBuffer) {
            return DType.INT64;
        }
        if (buffer instanceof FloatBuffer) {
            return DType.FLOAT32;
        }
        if (buffer instanceof DoubleBuffer) {
            return DType.FLOAT64;
        }
        throw new IllegalArgumentException("A CharBuffer holds no numbers; use a ShortBuffer");
    }

    private NDArray upload(Buffer source, DType type) {
        Transfers.upload(GraphArray.of(this), source, type);
        return this;
    }

    private void download(Buffer target, DType type) {
        Transfers.download(GraphArray.of(this), target, type);
    }
}
