package io.warpbay.array;

import io.warpbay.device.Device;
import io.warpbay.device.Event;
import java.io.UncheckedIOException;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.osgi.annotation.versioning.ProviderType;

/**
 * An n-dimensional array on a device, with the functions and semantics of the Python array API standard 2024.12, and
 * NumPy 2's where that is silent.
 *
 * <p>Element-wise operations broadcast, and are deferred so that a chain of them runs as one kernel. That changes only
 * the time they take. Only reads, such as {@link #toFloatArray()}, wait for the device. A Java scalar never widens an
 * array's type within its kind. Negative axes count from the last.
 *
 * <p>Any thread may call any method. A wrong shape or type is an {@link IllegalArgumentException} at the call, and use
 * after {@link #close()} an {@link IllegalStateException}.
 */
@ProviderType
public interface NDArray
        extends ElementwiseFunctions,
                ManipulationFunctions,
                IndexingFunctions,
                SortingFunctions,
                ScalarFirstFunctions,
                SpecialFunctions,
                ClosenessFunctions,
                StatisticalFunctions,
                SampleFunctions,
                NanFunctions,
                TableFunctions,
                SignalFunctions,
                NetworkFunctions,
                LinearAlgebra,
                FourierTransforms,
                LambdaFunctions,
                AutoCloseable {
    /** Returns the type of the elements. */
    DType dtype();

    /** Returns the length of each axis. */
    long[] shape();

    /** Returns the number of axes. */
    int ndim();

    /** Returns the number of elements. */
    long size();

    /** Returns the device that holds the array. */
    Device device();

    /** Returns the scope that owns the array. */
    Scope scope();

    /** Hands the array to another scope on the same device, and returns it. */
    NDArray moveTo(Scope scope);

    /** Returns a copy in a scope on any device. Between two devices, the values pass through the host in parts. */
    NDArray toDevice(Scope scope);

    /**
     * Lends this GPU array's memory to other CUDA code, without a copy. From now on, work that reads it is never
     * deferred.
     */
    SharedArray share();

    /** Enqueues the work that was deferred for this array, without waiting for it, and returns the array. */
    NDArray eval();

    /**
     * Computes this array, makes it and all views of the same elements read-only for good, and returns it. With
     * {@code warpbay.isolation=process} it then outlives a fault of the GPU.
     *
     * @throws IllegalStateException if a recording or other code already knows its address
     */
    NDArray freeze();

    /** Frees the array before its scope does. Views of it and results computed from it stay valid. */
    @Override
    void close();

    // Writing

    /**
     * Writes {@code value} into this array, broadcast and converted, and returns this array. The two may overlap. A
     * conversion to a lower kind (floating point to integer, integer to bool) needs an explicit {@link #astype}.
     */
    NDArray assign(NDArray value);

    /** Sets every element, as {@link #assign(NDArray)} does. */
    NDArray assign(double value);

    /** Sets every element, as {@link #assign(NDArray)} does. */
    NDArray assign(long value);

    /** Sets every element, as {@link #assign(NDArray)} does. */
    NDArray assign(boolean value);

    /**
     * Fills this array in row-major order from the buffer's remaining elements, which must be exactly enough, and
     * returns this array. A {@link ByteBuffer} holds elements of this array's type in the buffer's byte order; the
     * values of any other buffer are converted as by {@link #astype}. The buffer's position does not move.
     */
    NDArray copyFrom(Buffer source);

    /** Fills this array from a Java array of the same size, converting as {@link #astype} does. */
    NDArray copyFrom(boolean[] source);

    /** As {@link #copyFrom(boolean[])}. */
    NDArray copyFrom(byte[] source);

    /** As {@link #copyFrom(boolean[])}. */
    NDArray copyFrom(short[] source);

    /** As {@link #copyFrom(boolean[])}. */
    NDArray copyFrom(int[] source);

    /** As {@link #copyFrom(boolean[])}. */
    NDArray copyFrom(long[] source);

    /** As {@link #copyFrom(boolean[])}. */
    NDArray copyFrom(float[] source);

    /** As {@link #copyFrom(boolean[])}. */
    NDArray copyFrom(double[] source);

    /**
     * Starts to fill this array from the start of {@code source}, which may be changed again once the event is done.
     */
    Event copyFromAsync(HostBuffer source);

    // Reading

    /** Copies the elements into the buffer; the reverse of {@link #copyFrom(Buffer)}. */
    void copyTo(Buffer target);

    /**
     * Copies the elements in row-major order into a Java array of the same size, converting as {@link #astype} does.
     */
    void copyTo(boolean[] target);

    /** As {@link #copyTo(boolean[])}. */
    void copyTo(byte[] target);

    /** As {@link #copyTo(boolean[])}. */
    void copyTo(short[] target);

    /** As {@link #copyTo(boolean[])}. */
    void copyTo(int[] target);

    /** As {@link #copyTo(boolean[])}. */
    void copyTo(long[] target);

    /** As {@link #copyTo(boolean[])}. */
    void copyTo(float[] target);

    /** As {@link #copyTo(boolean[])}. */
    void copyTo(double[] target);

    /** Starts to copy the elements to the start of {@code target}, which holds them once the event is done. */
    Event copyToAsync(HostBuffer target);

    /** Returns the elements in row-major order, converted as by {@link #astype}. */
    boolean[] toBooleanArray();

    /** As {@link #toBooleanArray()}. */
    byte[] toByteArray();

    /** As {@link #toBooleanArray()}. */
    short[] toShortArray();

    /** As {@link #toBooleanArray()}. */
    int[] toIntArray();

    /** As {@link #toBooleanArray()}. */
    long[] toLongArray();

    /** As {@link #toBooleanArray()}. */
    float[] toFloatArray();

    /** As {@link #toBooleanArray()}. */
    double[] toDoubleArray();

    /**
     * Returns the elements as nested Java arrays, such as {@code toArray(double[][].class)}, with a level for each
     * axis.
     *
     * @since 1.1
     */
    <T> T toArray(Class<T> type);

    /** Returns the only element, converted as by {@link #astype}. */
    boolean toBoolean();

    /** As {@link #toBoolean()}. */
    long toLong();

    /** As {@link #toBoolean()}. */
    double toDouble();

    /**
     * Writes a NumPy {@code .npy} file. An existing file is replaced only once the new one is whole.
     *
     * @throws UncheckedIOException if it cannot be written
     */
    void save(Path file);

    /**
     * Names the type, shape and device, then lays out the values as NumPy does, without the middle of a large array.
     */
    @Override
    String toString();

    // Views, which share this array's memory

    /** Returns the view that Python's {@code x[indices]} gives. Axes without an entry are taken whole. */
    NDArray slice(Index... indices);

    /** Returns the elements in another shape, where one length may be -1. It is a copy if no view can do it. */
    NDArray reshape(long... shape);

    /** Returns a view with the axes in reverse order. */
    NDArray transpose();

    /** Returns a view with the last two axes exchanged. */
    NDArray matrixTranspose();

    /** Returns a view whose axis {@code i} is this array's axis {@code axes[i]}. */
    NDArray permuteDims(int... axes);

    /** Returns a view that repeats this array to the shape. Where it does repeat, it cannot be written to. */
    NDArray broadcastTo(long... shape);

    /** Returns a view with a new axis of length one. */
    NDArray expandDims(int axis);

    /** Returns a view without the given axes of length one, or without all such axes if none is given. */
    NDArray squeeze(int... axes);

    /** Returns the matrix product. Leading axes broadcast, and a 1-d operand acts as a row or column. */
    NDArray matmul(NDArray other);
}
