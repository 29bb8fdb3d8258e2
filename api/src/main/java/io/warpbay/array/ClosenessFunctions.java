package io.warpbay.array;

import org.osgi.annotation.versioning.ProviderType;

/**
 * Comparisons that allow for rounding.
 *
 * @since 1.1
 */
@ProviderType
public interface ClosenessFunctions {

    /** As {@link #isclose(NDArray, double, double, boolean)}, with NumPy's tolerances of 1e-5 and 1e-8. */
    NDArray isclose(NDArray other);

    /**
     * Returns whether {@code |this - other| <= atol + rtol * |other|}. An infinity is close only to itself.
     *
     * @param equalNan whether NaN is close to NaN
     */
    NDArray isclose(NDArray other, double rtol, double atol, boolean equalNan);

    /** Tells whether {@link #isclose(NDArray)} holds throughout. It waits. */
    boolean allclose(NDArray other);

    /** Tells whether {@link #isclose(NDArray, double, double, boolean)} holds throughout. It waits. */
    boolean allclose(NDArray other, double rtol, double atol, boolean equalNan);
}
