package io.warpbay.cublas;

import io.warpbay.array.DType;
import io.warpbay.device.CudaException;
import io.warpbay.internal.backend.Layout;
import java.util.Arrays;
import java.util.Optional;

/** The library's functions. The caller has made a context current, and a failure is a {@link CudaException}. */
public interface Cublas {
    long create();

    void destroy(long handle);

    /** Directs a handle's work to a stream, with scratch memory that is ordered on it. */
    void attach(long handle, long stream, long workspace, long workspaceBytes);

    /** Computes {@code c = alpha * a * b + beta * c} for {@code count} evenly spaced triples. {@code c} is by rows. */
    void gemm(long handle, DType type, double alpha, Matrices a, Matrices b, double beta, Matrices c, long count);

    /**
     * Evenly spaced matrices, each stored by rows or by columns.
     *
     * @param address the first element
     * @param rows the number of rows
     * @param columns the number of columns
     * @param byRows whether a row's elements follow each other, rather than a column's
     * @param pitch the elements from one such row or column to the next
     * @param spacing the elements from one matrix to the next
     */
    record Matrices(long address, long rows, long columns, boolean byRows, long pitch, long spacing) {
        /** Describes the last two axes of a layout, if cuBLAS can take them as they are. */
        static Optional<Matrices> of(Layout layout, long address, long spacing) {
            int down = layout.rank() - 2;
            if (Arrays.stream(layout.strides()).anyMatch(stride -> stride < 0)) {
                return Optional.empty();
            }
            for (int line : new int[] {down + 1, down}) {
                int other = 2 * down + 1 - line;
                long pitch = layout.length(other) == 1 ? layout.length(line) : layout.stride(other);
                if ((layout.stride(line) == 1 || layout.length(line) == 1) && pitch >= layout.length(line)) {
                    return Optional.of(new Matrices(
                            address, layout.length(down), layout.length(down + 1), line != down, pitch, spacing));
                }
            }
            return Optional.empty();
        }
    }
}
