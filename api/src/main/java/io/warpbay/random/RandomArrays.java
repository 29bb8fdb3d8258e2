package io.warpbay.random;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import java.util.random.RandomGenerator;
import org.osgi.annotation.versioning.ProviderType;

/**
 * cuRAND as a service. It also stands behind the random arrays of a {@link Scope} on a GPU, whose contracts these
 * share.
 */
@ProviderType
public interface RandomArrays {
    /** See {@link Scope#uniform}. */
    NDArray uniform(Scope scope, RandomGenerator seeds, DType dtype, long... shape);

    /** See {@link Scope#normal}. */
    NDArray normal(Scope scope, RandomGenerator seeds, DType dtype, long... shape);

    /** See {@link Scope#integers}. */
    NDArray integers(Scope scope, RandomGenerator seeds, long low, long high, long... shape);
}
