package io.warpbay.cusparse;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.internal.library.Checked;
import io.warpbay.internal.library.DataTypes;
import io.warpbay.internal.library.Frame;
import io.warpbay.internal.math.Matrices;
import io.warpbay.internal.sparse.Entries;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** cuSPARSE's descriptions of the arrays of one submission. */
final class Descriptors implements AutoCloseable {
    private final Checked functions;
    private final Frame frame;
    private final Map<Long, String> destructors = new HashMap<>();

    Descriptors(Checked functions, Frame frame) {
        this.functions = functions;
        this.frame = frame;
    }

    long of(Entries matrix) {
        return make(
                matrix.isCsr() ? "Csr" : "Coo",
                "SpMat",
                List.of(
                        matrix.rows(),
                        matrix.columns(),
                        matrix.count(),
                        frame.at(matrix.rowData()),
                        frame.at(matrix.columnIndices()),
                        frame.at(matrix.values())),
                Collections.nCopies(matrix.isCsr() ? 2 : 1, Header.CUSPARSE_INDEX_32I),
                List.of(
                        Header.CUSPARSE_INDEX_BASE_ZERO,
                        DataTypes.of(matrix.values().dtype())));
    }

    /** Describes values that lie at some positions of a longer vector. */
    long of(long length, NDArray positions, NDArray values) {
        return make(
                "SpVec",
                "SpVec",
                List.of(
                        length,
                        values.size(),
                        frame.at(positions),
                        frame.at(values),
                        Header.CUSPARSE_INDEX_32I,
                        Header.CUSPARSE_INDEX_BASE_ZERO,
                        typeOf(values)));
    }

    long of(NDArray dense) {
        int type = typeOf(dense);
        return dense.ndim() == 1
                ? make("DnVec", "DnVec", List.of(dense.size(), frame.at(dense), type))
                : make(
                        "DnMat",
                        "DnMat",
                        List.of(
                                Matrices.rows(dense),
                                Matrices.columns(dense),
                                Matrices.columns(dense),
                                frame.at(dense),
                                type,
                                Header.CUSPARSE_ORDER_ROW));
    }

    @Override
    public void close() {
        destructors.forEach((descriptor, function) -> functions.call(function, descriptor));
    }

    /** Indices are only ever moved, which works as well under another type's name. */
    private static int typeOf(NDArray array) {
        return DataTypes.of(array.dtype() == DType.INT32 ? DType.FLOAT32 : array.dtype());
    }

    private long make(String kind, String family, List<?>... arguments) {
        long descriptor = functions.get(
                "cusparseCreate" + kind,
                place -> Stream.<Object>concat(
                                Stream.of((Object) place), Stream.of(arguments).flatMap(List::stream))
                        .toList());
        destructors.put(descriptor, "cusparseDestroy" + family);
        return descriptor;
    }
}
