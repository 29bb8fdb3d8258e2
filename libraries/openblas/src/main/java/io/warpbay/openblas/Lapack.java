package io.warpbay.openblas;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.LinearAlgebra;
import io.warpbay.array.LinearAlgebraException;
import io.warpbay.array.NDArray;
import io.warpbay.array.NotPositiveDefiniteException;
import io.warpbay.array.SingularMatrixException;
import io.warpbay.internal.array.BackendScope;
import io.warpbay.internal.compiler.layout.Parts;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Factorizations;
import io.warpbay.internal.math.Matrices;
import java.nio.ByteBuffer;
import java.util.stream.LongStream;

/** Factors a stack one matrix after the other, through LAPACK's C interface. */
record Lapack(Library library) implements Factorizations {
    private static final int ROW_MAJOR = 101;
    private static final int COLUMN_MAJOR = 102;

    /** Read by columns, the matrix is its own transpose, which spares turning it. */
    @Override
    public NDArray solve(NDArray a, NDArray b) {
        int side = rows(a);
        NDArray x = stack(b, b.dtype(), columns(b), side);
        forEach(a, (matrix, i, memory) -> {
            ByteBuffer pivots = memory.allocate(DType.INT32, side);
            if (call("getrf_work", a, COLUMN_MAJOR, side, side, matrix, side, pivots) > 0) {
                throw new SingularMatrixException(i);
            }
            ByteBuffer sides = read(b.matrixTranspose(), i, memory);
            call("getrs_work", a, COLUMN_MAJOR, (byte) 'T', side, columns(b), matrix, side, pivots, sides, side);
            write(sides, x, i);
        });
        return x.matrixTranspose();
    }

    @Override
    public Pivoted lu(NDArray a) {
        int rank = Math.min(rows(a), columns(a));
        Pivoted factors = new Pivoted(
                stack(a, a.dtype(), rows(a), columns(a)), stack(a, DType.INT64, rows(a)), stack(a, DType.INT64));
        forEach(a, (matrix, i, memory) -> {
            ByteBuffer pivots = memory.allocate(DType.INT32, rank);
            call("getrf_work", a, ROW_MAJOR, rows(a), columns(a), matrix, columns(a), pivots);
            long[] order = LongStream.range(0, rows(a)).toArray();
            long exchanges = 0;
            for (int row = 0; row < rank; row++) {
                int other = pivots.getInt(row * Integer.BYTES) - 1;
                long own = order[row];
                order[row] = order[other];
                order[other] = own;
                exchanges += other == row ? 0 : 1;
            }
            write(matrix, factors.packed(), i);
            factors.rows().slice(Index.at(i)).copyFrom(order);
            factors.exchanges().slice(Index.at(i)).assign(exchanges);
        });
        return factors;
    }

    @Override
    public NDArray cholesky(NDArray a) {
        NDArray factor = stack(a, a.dtype(), rows(a), rows(a));
        forEach(a, (matrix, i, memory) -> {
            if (call("potrf_work", a, COLUMN_MAJOR, (byte) 'U', rows(a), matrix, rows(a)) > 0) {
                throw new NotPositiveDefiniteException(i);
            }
            write(matrix, factor, i);
        });
        return factor;
    }

    @Override
    public LinearAlgebra.Qr qr(NDArray a, long columns) {
        int rows = rows(a);
        int rank = Math.min(rows, columns(a));
        NDArray q = stack(a, a.dtype(), columns, rows);
        NDArray r = stack(a, a.dtype(), columns(a), rows);
        forEach(a.matrixTranspose(), (matrix, i, memory) -> {
            ByteBuffer factors = memory.allocate(a.dtype(), rank);
            call("geqrf", a, COLUMN_MAJOR, rows, columns(a), matrix, rows, factors);
            write(matrix, r, i);
            ByteBuffer basis = memory.allocate(a.dtype(), columns * rows);
            basis.put(0, matrix, 0, rank * rows * a.dtype().bytes());
            call(
                    a.dtype().isComplex() ? "ungqr" : "orgqr",
                    a,
                    COLUMN_MAJOR,
                    rows,
                    (int) columns,
                    rank,
                    basis,
                    rows,
                    factors);
            write(basis, q, i);
        });
        return new LinearAlgebra.Qr(q.matrixTranspose(), r.matrixTranspose());
    }

    /** The transpose's left vectors, read by rows, are this matrix's {@code vh}, and the reverse. */
    @Override
    public LinearAlgebra.Svd svd(NDArray a, long columns) {
        int side = columns(a);
        byte job = (byte) (columns == 0 ? 'N' : columns == side ? 'S' : 'A');
        LinearAlgebra.Svd factors = new LinearAlgebra.Svd(
                stack(a, a.dtype(), rows(a), columns),
                stack(a, Parts.typeOf(a.dtype()), side),
                stack(a, a.dtype(), columns == 0 ? 0 : side, side));
        forEach(a, (matrix, i, memory) -> {
            ByteBuffer u = allocateOne(factors.u(), memory);
            ByteBuffer s = allocateOne(factors.s(), memory);
            ByteBuffer vh = allocateOne(factors.vh(), memory);
            if (call("gesdd", a, COLUMN_MAJOR, job, side, rows(a), matrix, side, s, vh, side, u, (int)
                            Math.max(1, columns))
                    > 0) {
                throw Factorizations.divergence(i);
            }
            write(u, factors.u(), i);
            write(s, factors.s(), i);
            write(vh, factors.vh(), i);
        });
        return factors;
    }

    @Override
    public LinearAlgebra.Eigh eigh(NDArray a, boolean withVectors) {
        int side = rows(a);
        NDArray values = stack(a, Parts.typeOf(a.dtype()), side);
        NDArray vectors = stack(a, a.dtype(), withVectors ? side : 0, side);
        forEach(a, (matrix, i, memory) -> {
            ByteBuffer found = allocateOne(values, memory);
            if (call(
                            a.dtype().isComplex() ? "heevd" : "syevd",
                            a,
                            COLUMN_MAJOR,
                            (byte) (withVectors ? 'V' : 'N'),
                            (byte) 'U',
                            side,
                            matrix,
                            side,
                            found)
                    > 0) {
                throw Factorizations.divergence(i);
            }
            write(found, values, i);
            write(withVectors ? matrix : matrix.slice(0, 0), vectors, i);
        });
        return new LinearAlgebra.Eigh(values, Matrices.adjoint(vectors));
    }

    /** Returns LAPACK's outcome, which is above zero for a matrix that it cannot factor. */
    private int call(String routine, NDArray a, Object... arguments) {
        String function = "LAPACKE_" + Library.letterOf(a.dtype()) + routine;
        int outcome = library.call(function, arguments);
        if (outcome < 0) {
            throw new LinearAlgebraException(
                    function + " failed with " + outcome + "; -1010 and -1011 mean that the host is out of memory.");
        }
        return outcome;
    }

    private void forEach(NDArray stack, Job job) {
        for (long i = 0; i < Axes.length(stack, 0); i++) {
            try (Library.Memory memory = library.memory()) {
                job.run(read(stack, i, memory), i, memory);
            }
        }
    }

    private static ByteBuffer read(NDArray stack, long index, Library.Memory memory) {
        ByteBuffer bytes = allocateOne(stack, memory);
        try (NDArray matrix = stack.slice(Index.at(index))) {
            matrix.copyTo(bytes);
        }
        return bytes;
    }

    private static void write(ByteBuffer bytes, NDArray stack, long index) {
        try (NDArray part = stack.slice(Index.at(index))) {
            part.copyFrom(bytes);
        }
    }

    private static ByteBuffer allocateOne(NDArray stack, Library.Memory memory) {
        return memory.allocate(stack.dtype(), stack.size() / Axes.length(stack, 0));
    }

    private static NDArray stack(NDArray like, DType type, long... each) {
        return BackendScope.of(like.scope()).scratch(type, Axes.extended(new long[] {Axes.length(like, 0)}, each));
    }

    private static int rows(NDArray a) {
        return (int) Matrices.rows(a);
    }

    private static int columns(NDArray a) {
        return (int) Matrices.columns(a);
    }

    private interface Job {
        void run(ByteBuffer matrix, long index, Library.Memory memory);
    }
}
