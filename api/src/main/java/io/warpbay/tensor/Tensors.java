package io.warpbay.tensor;

import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import org.osgi.annotation.versioning.ProviderType;

/**
 * cuTENSOR as a service. It also serves {@link Scope#einsum}. A string of modes names an array's axes, with one
 * character for each and none twice. Operands are of one floating-point or complex type, and may be views.
 */
@ProviderType
public interface Tensors {
    /**
     * Returns the products of the two arrays, summed over the modes that the result lacks. Both operands must have
     * those.
     */
    NDArray contract(NDArray a, String aModes, NDArray b, String bModes, String resultModes);

    /** Returns a row-major copy with the modes in another order. */
    NDArray permute(NDArray a, String modes, String resultModes);

    /** Combines the values over the modes that the result lacks. */
    NDArray reduce(Operator operator, NDArray a, String modes, String resultModes);

    /** How values are combined. Complex ones can only be summed. */
    enum Operator {
        /** The sum. */
        SUM,
        /** The product. */
        PROD,
        /** The least value. */
        MIN,
        /** The greatest value. */
        MAX
    }
}
