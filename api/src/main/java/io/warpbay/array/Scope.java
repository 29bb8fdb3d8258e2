package io.warpbay.array;

import io.warpbay.device.Device;
import io.warpbay.device.Event;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.random.RandomGenerator;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Creates arrays on one device and owns them. Closing it frees them and closes the scopes opened from it.
 *
 * <p>The result of an operation belongs to the most recently opened of its operands' scopes, and the work runs on that
 * scope's stream. No scope is tied to a thread.
 */
@ProviderType
public interface Scope extends AutoCloseable {
    /** Returns the device that holds this scope's arrays. */
    Device device();

    /** Opens a nested scope on the same stream. */
    Scope openScope();

    /** Opens a nested scope with the given choice of stream. */
    Scope openScope(StreamPolicy stream);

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

    /** Returns a matrix with ones on the main diagonal and zeros elsewhere. */
    NDArray eye(DType dtype, long rows, long columns);

    /**
     * Returns the frequencies of {@link NDArray#fft()} for a signal of a length whose samples are {@code spacing}
     * apart, as float64.
     */
    NDArray fftfreq(long length, double spacing);

    /** As {@link #fftfreq}, for {@link NDArray#rfft()}. */
    NDArray rfftfreq(long length, double spacing);

    /**
     * Returns random values from zero up to, but without, one. The call takes one number from {@code seeds}, and the
     * same number gives the same values on the same kind of device. On a GPU it needs the cuRAND bundle.
     */
    NDArray uniform(RandomGenerator seeds, DType dtype, long... shape);

    /** As {@link #uniform}, normally distributed with a mean of zero and a deviation of one. */
    NDArray normal(RandomGenerator seeds, DType dtype, long... shape);

    /** As {@link #uniform}, with int64 values from {@code low} up to, but without, {@code high}. */
    NDArray integers(RandomGenerator seeds, long low, long high, long... shape);

    /**
     * Returns a sum of products in NumPy's notation, such as {@code "ij,jk->ik"}, of at most 64 arrays. It uses
     * cuTENSOR where that is active, and otherwise {@code matmul}.
     */
    NDArray einsum(String subscripts, NDArray... operands);

    /**
     * Reads a NumPy {@code .npy} file.
     *
     * @throws UncheckedIOException if it cannot be read, is damaged or holds an unsupported type
     */
    NDArray load(Path file);

    /** Allocates page-locked host memory, filled with zeros. It counts toward the JVM's limit on direct memory. */
    HostBuffer hostBuffer(int bytes);

    /** Marks the present end of this scope's stream. Deferred work is not in it; see {@link NDArray#eval()}. */
    Event record();

    /** Waits for all work that has been enqueued on this scope's stream. */
    void synchronize();

    /**
     * Runs {@code work}, waits for what it enqueued on this scope's stream, and returns the time by the device's clock.
     */
    Duration time(Runnable work);

    /** Frees what this scope owns. Enqueued work still finishes. Closing again does nothing. */
    @Override
    void close();
}
