package io.warpbay.internal.compiler.kernel;

import io.warpbay.array.DType;
import java.util.List;

/**
 * The kernels that compute a graph, in order, and the arrays that they write.
 *
 * @param buffers first those of the graph's results, in their order
 */
public record Schedule(List<Kernel> kernels, List<Buffer> buffers) {
    /**
     * A row-major array that the kernels write.
     *
     * @param value the entry of the signature whose values it has, if later work may well need them; else negative
     * @param lastReader the number of the kernel after which it is not needed, or negative for a result
     */
    public record Buffer(DType type, long size, int value, int lastReader) {}
}
