package io.warpbay.solver;

import io.warpbay.array.LinearAlgebra;
import io.warpbay.array.NDArray;
import org.osgi.annotation.versioning.ProviderType;

/**
 * cuSOLVER as a service. It also stands behind the methods of {@link LinearAlgebra} on a GPU, whose contracts these
 * share.
 */
@ProviderType
public interface Solver {
    /** See {@link LinearAlgebra#solve}. */
    NDArray solve(NDArray a, NDArray b);

    /** See {@link LinearAlgebra#lstsq}. */
    NDArray lstsq(NDArray a, NDArray b);

    /** See {@link LinearAlgebra#lu}. */
    LinearAlgebra.Lu lu(NDArray a);

    /** See {@link LinearAlgebra#slogdet}. */
    LinearAlgebra.Slogdet slogdet(NDArray a);

    /** See {@link LinearAlgebra#cholesky()}. */
    NDArray cholesky(NDArray a);

    /** See {@link LinearAlgebra#qr(boolean)}. */
    LinearAlgebra.Qr qr(NDArray a, boolean complete);

    /** See {@link LinearAlgebra#svd(boolean)}. */
    LinearAlgebra.Svd svd(NDArray a, boolean fullMatrices);

    /** See {@link LinearAlgebra#svdvals}. */
    NDArray svdvals(NDArray a);

    /** See {@link LinearAlgebra#eigh}. */
    LinearAlgebra.Eigh eigh(NDArray a);

    /** See {@link LinearAlgebra#eigvalsh}. */
    NDArray eigvalsh(NDArray a);
}
