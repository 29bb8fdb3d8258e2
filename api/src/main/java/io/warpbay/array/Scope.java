package io.warpbay.array;

import io.warpbay.device.Device;
import io.warpbay.device.DeviceService;
import io.warpbay.device.Event;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Creates arrays on one device and owns them. Closing it frees them and closes the scopes opened from it.
 *
 * <p>The result of an operation belongs to the most recently opened of its operands' scopes, and the work runs on that
 * scope's stream. No scope is tied to a thread. An array that the program can no longer reach is freed even if its
 * scope stays open, but only {@link #compute} and closing do that without the garbage collector.
 */
@ProviderType
public interface Scope extends FileFunctions, RandomFunctions, WindowFunctions, AutoCloseable {
    /** Returns the device that holds this scope's arrays. */
    Device device();

    /** Opens a nested scope on the same stream. */
    Scope openScope();

    /** Opens a nested scope with the given choice of stream. */
    Scope openScope(StreamPolicy stream);

    /**
     * Opens a nested scope on a device from the {@link DeviceService}. On another device than this scope's, it has that
     * device's shared stream.
     *
     * @since 1.1
     */
    Scope openScope(Device device);

    /**
     * Runs {@code block}, and then frees all arrays that this thread has made in it, in whichever scopes their operands
     * are. Meanwhile, work on this scope's device runs on this scope's stream and counts toward its tenant.
     *
     * <p>New arrays that the block returns belong to this scope instead. They are found within collections, maps, Java
     * arrays, optionals and records too; keep any other with {@link NDArray#moveTo}. A scope that is opened within the
     * block keeps its own arrays.
     *
     * @since 1.1
     */
    <T> T compute(Supplier<T> block);

    /**
     * As {@link #compute(Supplier)}, for a block that returns nothing.
     *
     * @since 1.1
     */
    void compute(Runnable block);

    /**
     * Enqueues what is deferred for several arrays together, so that they share kernels and what they have in common is
     * computed once. It does not wait.
     */
    void eval(NDArray... arrays);

    /** Returns a view of {@code array} that belongs to this scope, so that results computed from it do too. */
    NDArray borrow(NDArray array);

    /** Copies the values into a new 1-d bool array. */
    NDArray array(boolean[] values);

    /** Copies the values into a new 1-d int8 array. */
    NDArray array(byte[] values);

    /** Copies the values into a new 1-d int16 array. */
    NDArray array(short[] values);

    /** Copies the values into a new 1-d int32 array. */
    NDArray array(int[] values);

    /** Copies the values into a new 1-d int64 array. */
    NDArray array(long[] values);

    /** Copies the values into a new 1-d float32 array. */
    NDArray array(float[] values);

    /** Copies the values into a new 1-d float64 array. */
    NDArray array(double[] values);

    /**
     * Copies nested arrays of numbers or booleans, such as a {@code double[][]}, whose rows are equally long.
     *
     * @since 1.1
     */
    NDArray array(Object[] rows);

    /** Returns an array whose values are unspecified. It shows no freed data, unless the operator allows that. */
    NDArray empty(DType dtype, long... shape);

    /** Returns an array of zeros. */
    NDArray zeros(DType dtype, long... shape);

    /** Returns an array of ones. */
    NDArray ones(DType dtype, long... shape);

    /** Returns an array in which every element is {@code value}, converted to the type. */
    NDArray full(DType dtype, long[] shape, double value);

    /** Returns an array in which every element is {@code value}, which must fit an integer type. */
    NDArray full(DType dtype, long[] shape, long value);

    /** Returns the int64 values from zero up to, but without, {@code stop}. */
    NDArray arange(long stop);

    /** Returns the int64 values {@code start + i * step} that lie before {@code stop}. */
    NDArray arange(long start, long stop, long step);

    /** Returns the float64 values {@code start + i * step} that lie before {@code stop}. */
    NDArray arange(double start, double stop, double step);

    /** Returns {@code count} evenly spaced float64 values, both ends included. */
    NDArray linspace(double start, double stop, long count);

    /** As {@link #linspace(double, double, long)}, leaving {@code stop} out unless {@code endpoint} is set. */
    NDArray linspace(double start, double stop, long count, boolean endpoint);

    /** Returns a matrix with ones on the main diagonal and zeros elsewhere. */
    NDArray eye(DType dtype, long rows, long columns);

    /** As {@link #eye(DType, long, long)}, with the ones {@code offset} above the main diagonal. */
    NDArray eye(DType dtype, long rows, long columns, long offset);

    /** Joins arrays along an axis, in the type that holds them all. On the other axes their lengths must be equal. */
    NDArray concat(int axis, NDArray... arrays);

    /** Joins arrays of one shape along a new axis, in the type that holds them all. */
    NDArray stack(int axis, NDArray... arrays);

    /** Returns views of the arrays, all in the shape that they broadcast to. */
    List<NDArray> broadcastArrays(NDArray... arrays);

    /**
     * Returns views that repeat vectors over the grid that they span. With {@code cartesian}, which is NumPy's
     * {@code "xy"}, the first two axes are exchanged.
     */
    List<NDArray> meshgrid(boolean cartesian, NDArray... vectors);

    /**
     * Returns an array in memory that other CUDA code owns on this scope's GPU, without a copy. Work on it follows what
     * the pointer's stream has been given so far, and is never deferred. Closing the array and its views waits for that
     * work; until then the memory must stay. Warpbay cannot check the address, nor see that two such arrays overlap.
     */
    NDArray wrap(DevicePointer pointer);

    /**
     * Returns the frequencies of {@link NDArray#fft()} for a signal of a length whose samples are {@code spacing}
     * apart, as float64.
     */
    NDArray fftfreq(long length, double spacing);

    /** As {@link #fftfreq}, for {@link NDArray#rfft()}. */
    NDArray rfftfreq(long length, double spacing);

    /** Returns the positions that sort along the last axis by the last key, its ties by the one before, and so on. */
    NDArray lexsort(NDArray... keys);

    /**
     * Returns a sum of products in NumPy's notation, such as {@code "ij,jk->ik"}, of at most 64 arrays. It uses
     * cuTENSOR where that is active, and otherwise {@code matmul}.
     */
    NDArray einsum(String subscripts, NDArray... operands);

    /** Allocates page-locked host memory, filled with zeros. It counts toward the JVM's limit on direct memory. */
    HostBuffer hostBuffer(int bytes);

    /**
     * Marks the present end of this scope's stream. Deferred work is not in it; see {@link NDArray#eval()}. The event
     * reports a {@linkplain IndexingFunctions bad index} or a kernel's fault of this scope's that nothing has reported
     * yet.
     */
    Event mark();

    /** Waits for all work that has been enqueued on this scope's stream. */
    void synchronize();

    /**
     * Runs {@code work}, waits for what it enqueued on this scope's stream, and returns the time by the device's clock.
     */
    Duration time(Runnable work);

    /**
     * Runs {@code work} once, and records what it does on this scope's device so that it can be done again at little
     * cost. {@link Recording} says what the work may do.
     *
     * @throws IllegalStateException if it does something that cannot be recorded; it has then run in part or whole
     */
    Recording record(Runnable work);

    /** Returns a function that is traced when it is first applied, and replayed from then on. See {@link Compiled}. */
    Compiled compile(Function<List<NDArray>, List<NDArray>> function);

    /**
     * Frees what this scope owns. Enqueued work still finishes. Closing again does nothing.
     *
     * @throws IndexOutOfBoundsException after freeing, for a {@linkplain IndexingFunctions bad index} not yet reported
     * @throws ArithmeticException likewise, for a division by zero in Java code
     */
    @Override
    void close();
}
