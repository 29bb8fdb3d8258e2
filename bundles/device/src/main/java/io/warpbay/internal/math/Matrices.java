package io.warpbay.internal.math;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.LinearAlgebra;
import io.warpbay.array.NDArray;
import io.warpbay.array.Triangle;
import io.warpbay.internal.array.BackendArray;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.compiler.layout.Parts;
import io.warpbay.internal.memory.Iteration;
import io.warpbay.internal.memory.Memory;
import io.warpbay.internal.memory.View;
import java.util.List;
import java.util.stream.IntStream;

/** Stacks of matrices. What these functions make belongs to their operand's scope. */
public final class Matrices {
    /** Copying so much takes about as long as a call of a GPU's library. */
    private static final long BYTES_PER_CALL = 8 << 20;

    private Matrices() {}

    /** Returns the number of rows, or refuses what is no matrix. */
    public static long rows(NDArray a) {
        if (a.ndim() < 2) {
            throw new IllegalArgumentException(
                    "An array of shape " + Axes.shapesOf(a) + " is no matrix; it needs two axes or more");
        }
        return Axes.length(a, -2);
    }

    /** Returns the number of columns. */
    public static long columns(NDArray a) {
        return Axes.length(a, -1);
    }

    /** Returns the side of a square matrix, or refuses another. */
    public static long side(NDArray a) {
        if (rows(a) != columns(a)) {
            throw new IllegalArgumentException("The matrix must be square, but the shape is " + Axes.shapesOf(a));
        }
        return rows(a);
    }

    /** Returns the leading axes that two stacks broadcast to. */
    public static long[] stackOf(NDArray a, NDArray b) {
        return Layout.broadcast(Layout.of(Axes.leading(a, 2)), Layout.of(Axes.leading(b, 2)))
                .shape();
    }

    /** Returns a view with other leading axes. */
    public static NDArray broadcast(NDArray a, long[] stack) {
        return a.broadcastTo(Axes.extended(stack, rows(a), columns(a)));
    }

    /** Returns a stack, or a copy if it {@linkplain #takesManySmallCalls takes many small calls}. */
    public static NDArray evenlySpaced(NDArray stack) {
        return takesManySmallCalls(stack) ? stack.copy() : stack;
    }

    /** One call of a library takes only matrices that are evenly spaced, which those of a permuted stack are not. */
    public static boolean takesManySmallCalls(NDArray stack) {
        Layout layout = BackendArray.of(stack).layout();
        if (layout.rank() < 4 || layout.size() == 0) {
            return false;
        }
        Iteration matrices = new Iteration(
                layout,
                IntStream.range(0, layout.rank() - 2).toArray(),
                List.of(new View(Memory.NONE, stack.dtype(), layout)));
        long calls = matrices.size() / matrices.innerLength();
        return calls > 1 && layout.size() / calls * stack.dtype().bytes() < BYTES_PER_CALL;
    }

    /** Returns the conjugate transpose. */
    public static NDArray adjoint(NDArray a) {
        return a.dtype().isComplex() ? a.matrixTranspose().conj() : a.matrixTranspose();
    }

    /** Returns one triangle, with zeros in the other. Without the diagonal, that is zero too. */
    public static NDArray triangle(NDArray a, Triangle triangle, boolean withDiagonal) {
        NDArray row = a.scope().arange(rows(a)).expandDims(1);
        NDArray column = a.scope().arange(columns(a));
        NDArray depth = triangle == Triangle.LOWER ? row.subtract(column) : column.subtract(row);
        return depth.greaterEqual(withDiagonal ? 0 : 1).where(a, 0);
    }

    /** Returns the relative size below which a singular value counts as zero, unless the caller says otherwise. */
    public static double tolerance(NDArray a) {
        return (double) Math.max(rows(a), columns(a))
                * (Parts.typeOf(Types.precise(a.dtype())) == DType.FLOAT32 ? Math.ulp(1f) : Math.ulp(1.0));
    }

    /** Tells for each singular value whether it counts. */
    public static NDArray significant(NDArray values, double rtol) {
        return values.greater(Axes.cut(values, -1, Index.to(1)).multiply(rtol));
    }

    /** Returns {@code v / s}, which times the adjoint of {@code u} is the pseudo-inverse. */
    public static NDArray invertedRight(LinearAlgebra.Svd svd, double rtol) {
        return adjoint(svd.vh())
                .multiply(significant(svd.s(), rtol)
                        .where(svd.s().reciprocal(), 0)
                        .expandDims(-2));
    }
}
