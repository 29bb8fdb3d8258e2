package io.warpbay.internal.math;

import io.warpbay.array.DType;
import io.warpbay.array.LinearAlgebraException;
import io.warpbay.array.NDArray;
import io.warpbay.internal.compiler.layout.Parts;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Powers of two that keep the factorization of a stack within its type's range, and the matrices that hold NaN. The
 * devices differ in both, so neither is given such matrices. Finding them reads the stack's greatest values; if all is
 * ordinary, nothing more is done. Arrays that it makes belong to the stack's scope.
 */
public final class Scaling {
    private final NDArray stack;

    /** The stack's leading axes, then 1, then 1 or the number of columns. */
    private final long[] shape;

    /** Both are empty if all is ordinary. */
    private final double[] greatest;

    private final int[] exponents;

    /**
     * A matrix whose greatest value has an exponent above {@code most} gets {@code ceiling}, and below {@code least}
     * zero.
     */
    private Scaling(NDArray stack, boolean byColumn, int least, int most, int ceiling) {
        this.stack = stack;
        shape = Axes.extended(Axes.leading(stack, 2), 1, byColumn ? Matrices.columns(stack) : 1);
        NDArray sizes = stack.dtype().isComplex()
                ? stack.real().abs().maximum(stack.imag().abs())
                : stack.abs();
        greatest = stack.size() == 0
                ? new double[0]
                : readUnlessWithin(byColumn ? sizes.max(-2) : sizes.max(-2, -1), least, most);
        // Even, so that a Cholesky factor has half of it.
        exponents = DoubleStream.of(greatest)
                .mapToInt(size -> size == 0 || !Double.isFinite(size) ? 0 : Math.getExponent(size))
                .map(exponent -> (exponent > most ? ceiling - exponent : exponent < least ? -exponent : 0) & -2)
                .toArray();
    }

    /**
     * For elimination, which needs room only to grow. It scales down no more than that, or small pivots would vanish.
     */
    static Scaling forElimination(NDArray stack) {
        int most = isSingle(stack) ? 100 : 960;
        return new Scaling(stack, false, -most / 2, most, most);
    }

    /** For methods that square the values, and are accurate only beside the greatest. */
    public static Scaling forNorms(NDArray stack) {
        return forNorms(stack, false);
    }

    static Scaling forNorms(NDArray stack, boolean byColumn) {
        int most = isSingle(stack) ? 24 : 200;
        return new Scaling(stack, byColumn, -most, most, 0);
    }

    /** Returns this, or refuses a stack that no iteration converges on. */
    public Scaling finite() {
        if (!DoubleStream.of(greatest).allMatch(Double::isFinite)) {
            throw new LinearAlgebraException(
                    "The matrix holds NaN or an infinity, so no iteration on it converges. Replace those values.");
        }
        return this;
    }

    /** Returns the stack, scaled. */
    public NDArray scaled() {
        return isOrdinary() ? stack : times(stack, exponents());
    }

    /** As {@link #scaled()}, with the identity for each matrix that holds NaN. */
    NDArray scaledWithoutNaN() {
        return hasNaN()
                ? holdsNaN()
                        .where(
                                stack.scope().eye(stack.dtype(), Matrices.rows(stack), Matrices.columns(stack)),
                                scaled())
                : scaled();
    }

    /**
     * Returns matrices, computed from the scaled stack, as they are for the stack, given their degree in its values.
     */
    public NDArray unscaled(NDArray result, double degree) {
        return withNaN(
                isOrdinary() || degree == 0 ? result : times(result, exponents().multiply(-degree)));
    }

    /** As {@link #unscaled}, for a vector of degree one for each matrix. */
    NDArray unscaledValues(NDArray values) {
        return unscaled(values.expandDims(-2), 1).squeeze(-2);
    }

    /** As {@link #unscaled}, for the solutions of scaled right sides. */
    NDArray unscaledSolution(NDArray solution, Scaling sides) {
        return withNaN(
                isOrdinary() && sides.isOrdinary()
                        ? solution
                        : times(solution, exponents().subtract(sides.exponents())));
    }

    /** As {@link #unscaled}, for the logarithms of the pivots. */
    NDArray unscaledLogarithms(NDArray logarithms) {
        return isOrdinary()
                ? logarithms
                : logarithms
                        .subtract(exponents().squeeze(-1).multiply(Math.log(2)))
                        .astype(logarithms.dtype());
    }

    boolean changesNothing() {
        return isOrdinary() && !hasNaN();
    }

    private NDArray withNaN(NDArray result) {
        return hasNaN() ? holdsNaN().where(result.multiply(Double.NaN), result) : result;
    }

    private boolean isOrdinary() {
        return IntStream.of(exponents).allMatch(exponent -> exponent == 0);
    }

    private boolean hasNaN() {
        return DoubleStream.of(greatest).anyMatch(Double::isNaN);
    }

    private NDArray holdsNaN() {
        return stack.scope().array(greatest).reshape(shape).isnan().any(-1).expandDims(-1);
    }

    private NDArray exponents() {
        return exponents.length == 0
                ? stack.scope().zeros(DType.FLOAT64, shape)
                : stack.scope().array(exponents).reshape(shape).astype(DType.FLOAT64);
    }

    /** In three steps, since the type cannot hold the greater powers. */
    private static NDArray times(NDArray array, NDArray exponents) {
        NDArray third = exponents.divide(3).trunc();
        NDArray result = array;
        for (NDArray step : List.of(third, third, exponents.subtract(third.multiply(2)))) {
            double[] powers = DoubleStream.of(step.toDoubleArray())
                    .map(exponent -> Math.scalb(1.0, (int) exponent))
                    .toArray();
            result = result.multiply(
                    array.scope().array(powers).reshape(step.shape()).astype(Parts.typeOf(array.dtype())));
        }
        return result;
    }

    /**
     * Of many sizes the device first tells whether any has an exponent outside a range. One takes no further kernel.
     */
    private static double[] readUnlessWithin(NDArray sizes, int least, int most) {
        if (sizes.size() == 1) {
            return new double[] {sizes.toDouble()};
        }
        NDArray within = sizes.less(Math.scalb(2.0, most))
                .logicalAnd(sizes.greaterEqual(Math.scalb(1.0, least)).logicalOr(sizes.equal(0)));
        return within.all().toBoolean() ? new double[0] : sizes.toDoubleArray();
    }

    private static boolean isSingle(NDArray stack) {
        return Parts.typeOf(stack.dtype()) == DType.FLOAT32;
    }
}
