package io.warpbay.internal.math;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.LinearAlgebra.Eigh;
import io.warpbay.array.LinearAlgebra.Lu;
import io.warpbay.array.LinearAlgebra.Qr;
import io.warpbay.array.LinearAlgebra.Slogdet;
import io.warpbay.array.LinearAlgebra.Svd;
import io.warpbay.array.NDArray;
import io.warpbay.array.Triangle;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.compiler.layout.Parts;
import io.warpbay.solver.Solver;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** A solver for any stack, type and shape, on top of a device's factorizations. */
public final class StackSolver implements Solver {
    private final Factorizations device;

    /** Takes what does the work. */
    public StackSolver(Factorizations device) {
        this.device = device;
    }

    @Override
    public NDArray solve(NDArray a, NDArray b) {
        Matrices.side(a);
        return withRightSide(a, b, (left, right) -> {
            long[] stack = Matrices.stackOf(left, right);
            NDArray sides = Matrices.broadcast(right, stack);
            if (sides.size() == 0) {
                return sides.copy();
            }
            Optional<NDArray> plain = device.solveIfOrdinary(stacked(Matrices.broadcast(left, stack)), stacked(sides));
            if (plain.isPresent()) {
                return unstacked(plain.get(), sides);
            }
            Scaling ofLeft = Scaling.forElimination(left);
            Scaling ofRight = Scaling.forElimination(right);
            NDArray solution = device.solve(
                    stacked(Matrices.broadcast(ofLeft.scaledWithoutNaN(), stack)),
                    stacked(Matrices.broadcast(ofRight.scaled(), stack)));
            return ofLeft.unscaledSolution(unstacked(solution, sides), ofRight);
        });
    }

    @Override
    public NDArray lstsq(NDArray a, NDArray b) {
        return withRightSide(a, b, (left, right) -> {
            Scaling ofLeft = Scaling.forNorms(left).finite();
            Scaling ofRight = Scaling.forNorms(right, true);
            Svd svd = svd(ofLeft.scaled(), false);
            NDArray solution = Matrices.invertedRight(svd, Matrices.tolerance(left))
                    .matmul(Matrices.adjoint(svd.u()).matmul(ofRight.scaled()));
            return ofLeft.unscaledSolution(solution, ofRight);
        });
    }

    @Override
    public Lu lu(NDArray a) {
        long rank = Math.min(Matrices.rows(a), Matrices.columns(a));
        try (Temporaries temps = Temporaries.on(a)) {
            Scaling scaling = Scaling.forElimination(operand(temps, a));
            Factorizations.Pivoted factors = pivoted(scaling.scaledWithoutNaN());
            NDArray tall = scaling.unscaled(Axes.cut(factors.packed(), -1, Index.to(rank)), 0);
            NDArray wide = scaling.unscaled(Axes.cut(factors.packed(), -2, Index.to(rank)), 1);
            return new Lu(
                    temps.keep(factors.rows()),
                    temps.keep(Matrices.triangle(tall, Triangle.LOWER, false)
                            .add(temps.scope().eye(tall.dtype(), Matrices.rows(a), rank))),
                    temps.keep(Matrices.triangle(wide, Triangle.UPPER, true)));
        }
    }

    @Override
    public Slogdet slogdet(NDArray a) {
        Matrices.side(a);
        try (Temporaries temps = Temporaries.on(a)) {
            Scaling scaling = Scaling.forElimination(operand(temps, a));
            Factorizations.Pivoted factors = pivoted(scaling.scaledWithoutNaN());
            NDArray pivots = scaling.unscaled(factors.packed(), 0).diagonal();
            NDArray sign = pivots.sign().prod(-1);
            // Adding zero keeps a singular matrix's sign from being -0.
            return new Slogdet(
                    temps.keep(factors.exchanges()
                            .remainder(2)
                            .where(sign.negative(), sign)
                            .add(0)),
                    temps.keep(scaling.unscaledLogarithms(pivots.abs().log()).sum(-1)));
        }
    }

    @Override
    public NDArray cholesky(NDArray a) {
        Matrices.side(a);
        try (Temporaries temps = Temporaries.on(a)) {
            Scaling scaling = Scaling.forElimination(operand(temps, a));
            if (!scaling.changesNothing()) {
                // Only the lower triangle counts.
                scaling = Scaling.forElimination(Matrices.triangle(operand(temps, a), Triangle.LOWER, true));
            }
            NDArray own = scaling.scaledWithoutNaN();
            NDArray factor = a.size() == 0 ? own : unstacked(device.cholesky(stacked(own)), a);
            return temps.keep(Matrices.triangle(scaling.unscaled(factor, 0.5), Triangle.LOWER, true));
        }
    }

    @Override
    public Qr qr(NDArray a, boolean complete) {
        long rows = Matrices.rows(a);
        long inner = complete ? rows : Math.min(rows, Matrices.columns(a));
        try (Temporaries temps = Temporaries.on(a)) {
            Scaling scaling = Scaling.forNorms(operand(temps, a), true);
            NDArray own = scaling.scaledWithoutNaN();
            Qr factors =
                    a.size() == 0 ? new Qr(identities(own, rows, inner), stacked(own)) : device.qr(stacked(own), inner);
            return new Qr(
                    temps.keep(scaling.unscaled(unstacked(factors.q(), a), 0)),
                    temps.keep(Matrices.triangle(
                            scaling.unscaled(Axes.cut(unstacked(factors.r(), a), -2, Index.to(inner)), 1),
                            Triangle.UPPER,
                            true)));
        }
    }

    @Override
    public Svd svd(NDArray a, boolean fullMatrices) {
        boolean wide = Matrices.rows(a) < Matrices.columns(a);
        try (Temporaries temps = Temporaries.on(a)) {
            Scaling scaling = tall(temps, a);
            NDArray tall = scaling.scaled();
            long values = Matrices.columns(tall);
            long vectors = fullMatrices ? Matrices.rows(tall) : values;
            Svd factors = a.size() == 0
                    ? new Svd(
                            identities(tall, Matrices.rows(tall), vectors),
                            noValues(tall),
                            identities(tall, values, values))
                    : device.svd(stacked(tall), vectors);
            return new Svd(
                    temps.keep(unstacked(wide ? factors.vh().matrixTranspose() : factors.u(), a)),
                    temps.keep(scaling.unscaledValues(unstacked(factors.s(), a))),
                    temps.keep(unstacked(wide ? factors.u().matrixTranspose() : factors.vh(), a)));
        }
    }

    @Override
    public NDArray svdvals(NDArray a) {
        try (Temporaries temps = Temporaries.on(a)) {
            Scaling scaling = tall(temps, a);
            NDArray tall = scaling.scaled();
            NDArray values = a.size() == 0
                    ? noValues(tall)
                    : device.svd(stacked(tall), 0).s();
            return temps.keep(scaling.unscaledValues(unstacked(values, a)));
        }
    }

    @Override
    public Eigh eigh(NDArray a) {
        try (Temporaries temps = Temporaries.on(a)) {
            Eigh factors = spectrum(temps, a, true);
            return new Eigh(temps.keep(factors.eigenvalues()), temps.keep(unstacked(factors.eigenvectors(), a)));
        }
    }

    @Override
    public NDArray eigvalsh(NDArray a) {
        try (Temporaries temps = Temporaries.on(a)) {
            return temps.keep(spectrum(temps, a, false).eigenvalues());
        }
    }

    /** The values have the shape of the stack already. */
    private Eigh spectrum(Temporaries temps, NDArray a, boolean vectors) {
        long side = Matrices.side(a);
        Scaling scaling = Scaling.forNorms(Matrices.triangle(operand(temps, a), Triangle.LOWER, true))
                .finite();
        NDArray lower = scaling.scaled();
        Eigh factors = a.size() == 0
                ? new Eigh(noValues(lower), identities(lower, side, side))
                : device.eigh(stacked(lower), vectors);
        return new Eigh(scaling.unscaledValues(unstacked(factors.eigenvalues(), a)), factors.eigenvectors());
    }

    private Factorizations.Pivoted pivoted(NDArray a) {
        if (a.size() == 0) {
            return new Factorizations.Pivoted(
                    a,
                    a.scope().arange(Matrices.rows(a)).broadcastTo(Axes.leading(a, 1)),
                    a.scope().zeros(DType.INT64, Axes.leading(a, 2)));
        }
        Factorizations.Pivoted factors = device.lu(stacked(a));
        return new Factorizations.Pivoted(
                unstacked(factors.packed(), a), unstacked(factors.rows(), a), unstacked(factors.exchanges(), a));
    }

    private static NDArray withRightSide(NDArray a, NDArray b, BinaryOperator<NDArray> function) {
        if (b.ndim() == 0 || Matrices.rows(a) != Axes.length(b, Math.max(0, b.ndim() - 2))) {
            throw new IllegalArgumentException(
                    "The right side needs a row for each of the matrix's, but the shapes are " + Axes.shapesOf(a, b));
        }
        DType type = Types.precise(a.dtype(), b.dtype());
        try (Temporaries temps = Temporaries.on(a, b)) {
            NDArray right = temps.borrow(b, type);
            NDArray solution = function.apply(temps.borrow(a, type), b.ndim() == 1 ? right.expandDims(1) : right);
            return temps.keep(b.ndim() == 1 ? solution.squeeze(-1) : solution);
        }
    }

    private static NDArray operand(Temporaries temps, NDArray a) {
        return temps.borrow(a, Types.precise(a.dtype()));
    }

    private static Scaling tall(Temporaries temps, NDArray a) {
        boolean wide = Matrices.rows(a) < Matrices.columns(a);
        return Scaling.forNorms(wide ? operand(temps, a).matrixTranspose() : operand(temps, a))
                .finite();
    }

    private static NDArray stacked(NDArray a) {
        return a.reshape(count(a), Matrices.rows(a), Matrices.columns(a));
    }

    private static NDArray unstacked(NDArray result, NDArray like) {
        return result.reshape(
                Axes.extended(Axes.leading(like, 2), Arrays.copyOfRange(result.shape(), 1, result.ndim())));
    }

    private static NDArray identities(NDArray like, long rows, long columns) {
        return like.scope().eye(like.dtype(), rows, columns).broadcastTo(count(like), rows, columns);
    }

    private static NDArray noValues(NDArray like) {
        return like.scope().zeros(Parts.typeOf(like.dtype()), count(like), Matrices.columns(like));
    }

    private static long count(NDArray a) {
        return Layout.of(Axes.leading(a, 2)).size();
    }
}
