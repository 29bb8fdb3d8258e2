package io.warpbay.cpu.math;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.decompose.chol.CholeskyDecompositionInner_ZDRM;
import org.ejml.dense.row.decompose.lu.LUDecompositionAlt_ZDRM;
import org.ejml.dense.row.factory.DecompositionFactory_ZDRM;
import org.ejml.dense.row.linsol.lu.LinearSolverLu_ZDRM;
import org.ejml.interfaces.decomposition.QRDecomposition;

/** A complex matrix. */
record ComplexDense(ZMatrixRMaj matrix) implements Dense {
    @Override
    public int rows() {
        return matrix.numRows;
    }

    @Override
    public double[] lu(int[] rows) {
        LUDecompositionAlt_ZDRM lu = new LUDecompositionAlt_ZDRM();
        lu.decompose(matrix);
        System.arraycopy(lu.getPivot(), 0, rows, 0, rows.length);
        return lu.getLU().data;
    }

    @Override
    public Optional<double[]> solve(Dense rightSides) {
        LUDecompositionAlt_ZDRM lu = new LUDecompositionAlt_ZDRM();
        LinearSolverLu_ZDRM solver = new LinearSolverLu_ZDRM(lu);
        solver.setA(matrix);
        ZMatrixRMaj sides = ((ComplexDense) rightSides).matrix;
        ZMatrixRMaj solution = sides.createLike();
        solver.solve(sides, solution);
        return Optional.of(solution.data)
                .filter(any -> IntStream.range(0, rows())
                        .allMatch(
                                i -> lu.getLU().getReal(i, i) != 0 || lu.getLU().getImag(i, i) != 0));
    }

    // Its check for a real diagonal would trip over its own rounding.
    @Override
    public Optional<double[]> cholesky() {
        CholeskyDecompositionInner_ZDRM cholesky = new CholeskyDecompositionInner_ZDRM(true);
        cholesky.setTolerance(1);
        return cholesky.decompose(matrix) ? Optional.of(cholesky.getT(null).data) : Optional.empty();
    }

    @Override
    public List<double[]> qr(boolean compact) {
        QRDecomposition<ZMatrixRMaj> qr = DecompositionFactory_ZDRM.qr(matrix.numRows, matrix.numCols);
        qr.decompose(matrix);
        return List.of(qr.getQ(null, compact).data, qr.getR(null, compact).data);
    }

    @Override
    public DMatrixRMaj asReal() {
        DMatrixRMaj real = new DMatrixRMaj(2 * matrix.numRows, 2 * matrix.numCols);
        for (int row = 0; row < matrix.numRows; row++) {
            for (int column = 0; column < matrix.numCols; column++) {
                real.set(2 * row, 2 * column, matrix.getReal(row, column));
                real.set(2 * row + 1, 2 * column + 1, matrix.getReal(row, column));
                real.set(2 * row + 1, 2 * column, matrix.getImag(row, column));
                real.set(2 * row, 2 * column + 1, -matrix.getImag(row, column));
            }
        }
        return real;
    }
}
