package io.warpbay.array;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** The functions that rearrange an array, or make one in its likeness. Those that join arrays are on {@link Scope}. */
@ProviderType
public interface ManipulationFunctions {
    /** Returns a view with the given axes reversed, or all if none is given. */
    NDArray flip(int... axes);

    /** Returns a view in which one axis stands elsewhere, and the others keep their order. */
    NDArray moveaxis(int source, int destination);

    /** As {@link #moveaxis(int, int)}, for several axes. */
    NDArray moveaxis(int[] sources, int[] destinations);

    /** Returns a view for each position along an axis, without that axis. */
    List<NDArray> unstack(int axis);

    /** Returns views of so many equal parts along an axis. */
    List<NDArray> split(int sections, int axis);

    /** Returns views of the parts before, between and after some positions along an axis. */
    List<NDArray> split(long[] positions, int axis);

    /** Returns the elements shifted round along each of the axes, or in row-major order if none is given. */
    NDArray roll(long shift, int... axes);

    /** As {@link #roll(long, int...)}, with a shift for each axis. */
    NDArray roll(long[] shifts, int[] axes);

    /** Returns this array with so many zeros before and after each axis. */
    NDArray pad(long width);

    /** Returns this array with a value before and after each axis, as often as that axis's two widths say. */
    NDArray pad(long[] before, long[] after, double value);

    /** Returns the whole array repeated, so often along each of the last axes. */
    NDArray tile(long... repetitions);

    /** Returns each position along an axis so many times in a row. */
    NDArray repeat(long count, int axis);

    /** As {@link #repeat(long, int)}, with a count for each position. It waits, to learn the result's shape. */
    NDArray repeat(NDArray counts, int axis);

    /** Returns the matrices with zeros above the diagonal that lies {@code offset} above the main one. */
    NDArray tril(long offset);

    /** Returns the matrices with zeros below the diagonal that lies {@code offset} above the main one. */
    NDArray triu(long offset);

    /** Returns {@link Scope#empty} of this type and shape. */
    NDArray emptyLike();

    /** Returns zeros of this type and shape. */
    NDArray zerosLike();

    /** Returns ones of this type and shape. */
    NDArray onesLike();

    /** Returns {@link Scope#full(DType, long[], double)} of this type and shape. */
    NDArray fullLike(double value);

    /** Returns {@link Scope#full(DType, long[], long)} of this type and shape. */
    NDArray fullLike(long value);
}
