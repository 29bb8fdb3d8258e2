package io.warpbay.array;

import org.osgi.annotation.versioning.ProviderType;

/**
 * The rows of a table, grouped by their keys. Each result has a row for each key, in ascending order; all NaN are one
 * key, the last. The values of a call have a row for each of the table's, and any further axes.
 *
 * <p>Like an array, it belongs to the scope of what it was made from. Floating-point sums are taken in double precision
 * and in no fixed order.
 *
 * @since 1.1
 */
@ProviderType
public interface Groups extends AutoCloseable {
    /** Returns the distinct keys. */
    NDArray keys();

    /** Returns the number of rows in each group, as int64. */
    NDArray counts();

    /** Returns each group's {@link NDArray#sum}. */
    NDArray sum(NDArray values);

    /** Returns each group's {@link NDArray#mean}. */
    NDArray mean(NDArray values);

    /** Returns each group's {@link NDArray#min}. */
    NDArray min(NDArray values);

    /** Returns each group's {@link NDArray#max}. */
    NDArray max(NDArray values);

    /** Returns, for each of the table's rows, the int64 position of its group. */
    NDArray inverseIndices();

    /** Frees this before its scope does. */
    @Override
    void close();
}
