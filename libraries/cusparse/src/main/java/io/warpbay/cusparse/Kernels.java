package io.warpbay.cusparse;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.internal.library.Checked;
import io.warpbay.internal.library.DataTypes;
import io.warpbay.internal.library.Frame;
import io.warpbay.internal.library.LibraryCall;
import io.warpbay.internal.library.LibraryGateway;
import io.warpbay.internal.math.Matrices;
import io.warpbay.internal.sparse.Entries;
import io.warpbay.internal.sparse.SparseKernels;
import io.warpbay.internal.sparse.SparseService;
import io.warpbay.sparse.SparseMatrix;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** What cuSPARSE computes, on temporaries. Results go to their scope, and empty operands never reach the library. */
record Kernels(LibraryGateway<Cusparse> gateway) implements SparseKernels {
    private static final int AS_IT_IS = Header.CUSPARSE_OPERATION_NON_TRANSPOSE;

    @Override
    public Entries convert(Entries matrix, SparseMatrix.Format format) {
        if (format == matrix.format()) {
            return matrix;
        }
        NDArray source = matrix.rowData();
        NDArray target = source.scope().zeros(DType.INT32, matrix.isCsr() ? matrix.count() : matrix.rows() + 1);
        if (matrix.count() > 0) {
            gateway.run(
                    source.device(),
                    call -> call.submit(
                            List.of(source),
                            List.of(target),
                            on -> call.library()
                                    .functions()
                                    .call(
                                            matrix.isCsr() ? "cusparseXcsr2coo" : "cusparseXcoo2csr",
                                            on.handle(),
                                            on.at(source),
                                            (int) matrix.count(),
                                            (int) matrix.rows(),
                                            on.at(target),
                                            Header.CUSPARSE_INDEX_BASE_ZERO)));
        }
        return new Entries(format, matrix.rows(), matrix.columns(), target, matrix.columnIndices(), matrix.values());
    }

    @Override
    public NDArray multiply(Entries matrix, NDArray dense) {
        long[] shape = dense.shape();
        shape[0] = matrix.rows();
        DType type = dense.dtype();
        NDArray product = dense.scope().zeros(type, shape);
        if (matrix.count() > 0 && product.size() > 0) {
            byte[] one = DataTypes.scalar(type, 1);
            byte[] zero = DataTypes.scalar(type, 0);
            // These two give the same bits on every run.
            int repeatable = matrix.isCsr() ? Header.CUSPARSE_SPMV_CSR_ALG2 : Header.CUSPARSE_SPMV_COO_ALG2;
            run(
                    dense.ndim() == 1 ? "cusparseSpMV" : "cusparseSpMM",
                    Stream.concat(matrix.arrays().stream(), Stream.of(dense)).toList(),
                    List.of(product),
                    (on, describe) -> dense.ndim() == 1
                            ? List.of(
                                    on.handle(),
                                    AS_IT_IS,
                                    one,
                                    describe.of(matrix),
                                    describe.of(dense),
                                    zero,
                                    describe.of(product),
                                    DataTypes.of(type),
                                    repeatable)
                            : List.of(
                                    on.handle(),
                                    AS_IT_IS,
                                    AS_IT_IS,
                                    one,
                                    describe.of(matrix),
                                    describe.of(dense),
                                    zero,
                                    describe.of(product),
                                    DataTypes.of(type),
                                    Header.CUSPARSE_SPMM_ALG_DEFAULT));
        }
        return product;
    }

    @Override
    public NDArray toDense(Entries matrix) {
        NDArray dense = matrix.values().scope().zeros(matrix.values().dtype(), matrix.rows(), matrix.columns());
        if (matrix.count() > 0) {
            run(
                    "cusparseSparseToDense",
                    matrix.arrays(),
                    List.of(dense),
                    (on, describe) -> List.of(
                            on.handle(),
                            describe.of(matrix),
                            describe.of(dense),
                            Header.CUSPARSE_SPARSETODENSE_ALG_DEFAULT));
        }
        return dense;
    }

    /** cuSPARSE itself mixes up the entries of a long row. */
    @Override
    public Entries fromDense(NDArray dense) {
        Scope scope = dense.scope();
        long count = SparseService.checkedSize("values", dense.notEqual(0).sum().toLong());
        Entries matrix = new Entries(
                SparseMatrix.Format.CSR,
                Matrices.rows(dense),
                Matrices.columns(dense),
                scope.zeros(DType.INT32, Matrices.rows(dense) + 1),
                scope.zeros(DType.INT32, count),
                scope.zeros(dense.dtype(), count));
        if (count > 0) {
            withWorkspace(
                    "cusparseDenseToSparse_bufferSize",
                    List.of(dense),
                    matrix.arrays(),
                    (on, describe) -> List.of(
                            on.handle(),
                            describe.of(dense),
                            describe.of(matrix),
                            Header.CUSPARSE_DENSETOSPARSE_ALG_DEFAULT),
                    (functions, arguments) -> {
                        functions.call("cusparseDenseToSparse_analysis", arguments);
                        if (functions.get(
                                        "cusparseSpMatGetSize",
                                        place -> List.of(arguments[2], new long[1], new long[1], place))
                                != count) {
                            throw new ConcurrentModificationException(
                                    "The dense matrix changed while it was converted");
                        }
                        functions.call("cusparseDenseToSparse_convert", arguments);
                    });
        }
        return sorted(convert(matrix, SparseMatrix.Format.COO));
    }

    @Override
    public NDArray gather(NDArray source, NDArray positions) {
        NDArray picked = source.scope().zeros(source.dtype(), positions.size());
        gateway.run(
                source.device(),
                call -> call.submit(List.of(source, positions), List.of(picked), on -> {
                    try (Descriptors describe = new Descriptors(call.library().functions(), on)) {
                        call.library()
                                .functions()
                                .call(
                                        "cusparseGather",
                                        on.handle(),
                                        describe.of(source),
                                        describe.of(source.size(), positions, picked));
                    }
                }));
        return picked;
    }

    @Override
    public Entries sorted(Entries matrix) {
        if (matrix.count() < 2) {
            return matrix;
        }
        NDArray origins = matrix.values().scope().arange(matrix.count()).astype(DType.INT32);
        List<NDArray> arrays = List.of(matrix.rowData(), matrix.columnIndices(), origins);
        Function<Frame, List<Object>> common = on -> List.of(
                on.handle(),
                (int) matrix.rows(),
                (int) matrix.columns(),
                (int) matrix.count(),
                on.at(arrays.get(0)),
                on.at(arrays.get(1)));
        gateway.run(origins.device(), call -> {
            Checked functions = call.library().functions();
            long[] bytes = new long[1];
            call.submit(
                    arrays,
                    List.of(),
                    on -> functions.call("cusparseXcoosort_bufferSizeExt", followed(common.apply(on), (Object) bytes)));
            NDArray workspace = LibraryCall.workspace(origins, bytes[0]);
            call.submit(
                    List.of(),
                    List.of(arrays.get(0), arrays.get(1), origins, workspace),
                    on -> functions.call(
                            "cusparseXcoosortByRow", followed(common.apply(on), on.at(origins), on.at(workspace))));
        });
        return new Entries(
                matrix.format(),
                matrix.rows(),
                matrix.columns(),
                matrix.rowData(),
                matrix.columnIndices(),
                gather(matrix.values(), origins));
    }

    private void run(
            String function,
            List<NDArray> read,
            List<NDArray> written,
            BiFunction<Frame, Descriptors, List<Object>> arguments) {
        withWorkspace(
                function + "_bufferSize", read, written, arguments, (functions, all) -> functions.call(function, all));
    }

    /** Asks for the size with the same arguments that the job gets, which differ in the last one alone. */
    private void withWorkspace(
            String sizer,
            List<NDArray> read,
            List<NDArray> written,
            BiFunction<Frame, Descriptors, List<Object>> arguments,
            BiConsumer<Checked, Object[]> job) {
        gateway.run(read.get(0).device(), call -> {
            Checked functions = call.library().functions();
            long[] bytes = new long[1];
            call.submit(read, written, on -> {
                try (Descriptors describe = new Descriptors(functions, on)) {
                    functions.call(sizer, followed(arguments.apply(on, describe), bytes));
                }
            });
            try (NDArray workspace = LibraryCall.workspace(written.get(0), bytes[0])) {
                call.submit(
                        read,
                        Stream.concat(written.stream(), Stream.of(workspace)).toList(),
                        on -> {
                            try (Descriptors describe = new Descriptors(functions, on)) {
                                job.accept(functions, followed(arguments.apply(on, describe), on.at(workspace)));
                            }
                        });
            }
        });
    }

    private static Object[] followed(List<Object> arguments, Object... last) {
        return Stream.concat(arguments.stream(), Stream.of(last)).toArray();
    }
}
