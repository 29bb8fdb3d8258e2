package io.warpbay.internal.cuda;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.LinearAlgebra;
import io.warpbay.array.NDArray;
import io.warpbay.array.NotPositiveDefiniteException;
import io.warpbay.array.SingularMatrixException;
import io.warpbay.internal.array.BackendArray;
import io.warpbay.internal.array.BackendScope;
import io.warpbay.internal.device.Lease;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Factorizations;
import io.warpbay.internal.math.Matrices;
import io.warpbay.internal.program.Factoring;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Factors stacks of many small real matrices in one kernel, with a thread for each matrix.
 *
 * @param others takes all other stacks
 */
public record SmallStacks(Factorizations others) implements Factorizations {
    private static final int LONGEST_SIDE = 32;
    private static final int LEAST_MATRICES = 4;

    /** One thread gets through about so many of a matrix's n^3 steps in the time that a library takes for a matrix. */
    private static final int STEPS_PER_CALL = 512;

    /** The bit of a solve's outcome that tells of NaN, or of values near the ends of the range. */
    private static final int UNUSUAL = 2;

    @Override
    public NDArray solve(NDArray a, NDArray b) {
        if (!suits(a, b)) {
            return others.solve(a, b);
        }
        NDArray solution = interleaved(b);
        Factorizations.check(
                run(Factoring.SOLVE, interleaved(a), solution).bitwiseAnd(~UNUSUAL), SingularMatrixException::new);
        return stacked(solution);
    }

    @Override
    public Optional<NDArray> solveIfOrdinary(NDArray a, NDArray b) {
        if (!suits(a, b)) {
            return Optional.empty();
        }
        NDArray solution = interleaved(b);
        int[] outcomes = run(Factoring.SOLVE, interleaved(a), solution).toIntArray();
        for (int outcome : outcomes) {
            if (outcome >= UNUSUAL) {
                return Optional.empty();
            }
        }
        Factorizations.check(outcomes, SingularMatrixException::new);
        return Optional.of(stacked(solution));
    }

    @Override
    public Pivoted lu(NDArray a) {
        if (!suits(a)) {
            return others.lu(a);
        }
        NDArray factors = interleaved(a);
        NDArray rows = interleaved(a.scope().arange(Matrices.rows(a)).broadcastTo(count(a), Matrices.rows(a)));
        NDArray exchanges = run(Factoring.LU, factors, rows);
        return new Pivoted(stacked(factors), stacked(rows), exchanges.astype(DType.INT64));
    }

    @Override
    public NDArray cholesky(NDArray a) {
        if (!suits(a)) {
            return others.cholesky(a);
        }
        NDArray factor = interleaved(a);
        Factorizations.check(run(Factoring.CHOLESKY, factor), NotPositiveDefiniteException::new);
        return stacked(factor);
    }

    @Override
    public LinearAlgebra.Qr qr(NDArray a, long columns) {
        return others.qr(a, columns);
    }

    @Override
    public LinearAlgebra.Svd svd(NDArray a, long columns) {
        if (!suits(a)) {
            return others.svd(a, columns);
        }
        long side = Matrices.columns(a);
        NDArray u = scratch(a, Matrices.rows(a), Math.max(side, columns));
        Axes.cut(stacked(u), 2, Index.to(side)).assign(a);
        NDArray v = scratch(a, side, side);
        NDArray values = scratch(a, side);
        Factorizations.check(run(Factoring.SVD, u, v, values), Factorizations::divergence);
        return new LinearAlgebra.Svd(stacked(u), stacked(values), stacked(v).matrixTranspose());
    }

    @Override
    public LinearAlgebra.Eigh eigh(NDArray a, boolean vectors) {
        if (!suits(a)) {
            return others.eigh(a, vectors);
        }
        long side = Matrices.rows(a);
        NDArray basis = scratch(a, side, side);
        NDArray values = scratch(a, side);
        Factorizations.check(run(Factoring.EIGH, interleaved(a), basis, values), Factorizations::divergence);
        return new LinearAlgebra.Eigh(stacked(values), stacked(basis));
    }

    private static boolean suits(NDArray a, NDArray sides) {
        return suits(a) && Matrices.columns(sides) <= LONGEST_SIDE;
    }

    private static boolean suits(NDArray a) {
        long side = Math.max(Matrices.rows(a), Matrices.columns(a));
        return a.dtype().isFloating()
                && side <= LONGEST_SIDE
                && count(a) >= Math.max(LEAST_MATRICES, side * side * side / STEPS_PER_CALL);
    }

    /** Returns each matrix's outcome. */
    private static NDArray run(Factoring what, NDArray... arrays) {
        NDArray outcomes = BackendScope.of(arrays[0].scope()).scratch(DType.INT32, Axes.length(arrays[0], -1));
        List<NDArray> written =
                Stream.concat(Stream.of(arrays), Stream.of(outcomes)).toList();
        try (Lease lease = BackendArray.of(outcomes).lease(List.of(), written)) {
            ((GpuQueue) lease.queue()).factor(what, lease.written());
        }
        return outcomes;
    }

    private static NDArray interleaved(NDArray stack) {
        return stack.moveaxis(0, -1).copy();
    }

    private static NDArray stacked(NDArray interleaved) {
        return interleaved.moveaxis(-1, 0);
    }

    private static NDArray scratch(NDArray stack, long... each) {
        return BackendScope.of(stack.scope()).scratch(stack.dtype(), Axes.extended(each, count(stack)));
    }

    private static long count(NDArray stack) {
        return Axes.length(stack, 0);
    }
}
