package io.warpbay.examples.poisson;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.array.StreamPolicy;
import io.warpbay.sparse.Sparse;
import io.warpbay.sparse.SparseMatrix;
import java.util.Locale;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * The shell command {@code poisson:solve SIDE}, which finds the heat in an evenly heated unit square with cold edges.
 * On a machine with a GPU, it is there only while that has cuSPARSE.
 */
@Component(
        service = Poisson.class,
        property = {"osgi.command.scope=poisson", "osgi.command.function=solve"})
public final class Poisson {
    private static final int LONGEST_SIDE = 10_000;

    private final ArrayService arrays;
    private final Sparse sparse;

    /** Called by Declarative Services. */
    @Activate
    public Poisson(@Reference ArrayService arrays, @Reference Sparse sparse) {
        this.arrays = arrays;
        this.sparse = sparse;
    }

    /** Solves on so many inner points along each side, and describes the result. */
    public String solve(int side) {
        if (side < 2 || side > LONGEST_SIDE) {
            throw new IllegalArgumentException("The side must be from 2 to " + LONGEST_SIDE + ", not " + side);
        }
        try (Scope scope = arrays.openScope(StreamPolicy.OWN)) {
            SparseMatrix laplacian = laplacian(scope, side);
            NDArray heating = scope.full(DType.FLOAT64, new long[] {(long) side * side}, Math.pow(side + 1, -2));
            ConjugateGradients heat = ConjugateGradients.solve(laplacian::matmul, heating, 1e-10);
            return String.format(
                    Locale.ROOT,
                    "peak %.6f after %d steps on %s",
                    heat.x().max().toDouble(),
                    heat.steps(),
                    scope.device().id());
        }
    }

    /** Returns the five-point stencil: 4 on the diagonal, and -1 for each pair of neighbours. */
    private SparseMatrix laplacian(Scope scope, long side) {
        NDArray points = scope.arange(side * side);
        NDArray grid = points.reshape(side, side);
        NDArray one = scope.concat(
                0,
                grid.slice(Index.to(-1)).reshape(-1),
                grid.slice(Index.all(), Index.to(-1)).reshape(-1));
        NDArray other = scope.concat(
                0,
                grid.slice(Index.from(1)).reshape(-1),
                grid.slice(Index.all(), Index.from(1)).reshape(-1));
        NDArray rows = scope.concat(0, points, one, other);
        NDArray columns = scope.concat(0, points, other, one);
        NDArray values = rows.equal(columns).astype(DType.FLOAT64).multiply(5).subtract(1);
        return sparse.coo(points.size(), points.size(), rows, columns, values).to(SparseMatrix.Format.CSR);
    }
}
