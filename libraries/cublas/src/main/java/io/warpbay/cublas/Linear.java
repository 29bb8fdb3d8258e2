package io.warpbay.cublas;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.blas.Epilogue;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.library.LibraryCall;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Matrices;
import io.warpbay.internal.math.Temporaries;
import java.util.List;

/** A product with a bias and an epilogue, in one kernel of cuBLASLt. */
record Linear(LibraryCall<Cublas> call, boolean tf32) {
    NDArray run(NDArray x, NDArray weights, NDArray bias, Epilogue epilogue) {
        long rows = Layout.of(Axes.leading(x, 1)).size();
        long depth = Matrices.rows(weights);
        DType type = Gemm.computedAs(x);
        try (Temporaries temps = Temporaries.on(x, weights, bias)) {
            NDArray c = temps.scratch(type, rows, bias.size());
            if (c.size() > 0) {
                multiply(
                        Strided.readable(
                                temps.resized(temps.borrow(x, type).reshape(rows, depth), rows, Math.max(1, depth)), c),
                        Strided.readable(
                                temps.resized(temps.borrow(weights, type), Math.max(1, depth), bias.size()), c),
                        temps.dense(temps.borrow(bias, type)),
                        c,
                        epilogue);
            }
            return temps.keep(temps.borrow(c, x.dtype()).reshape(Axes.extended(Axes.leading(x, 1), bias.size())));
        }
    }

    private void multiply(NDArray a, NDArray b, NDArray bias, NDArray c, Epilogue epilogue) {
        Cublas.Product product = new Cublas.Product(
                c.dtype(),
                tf32,
                Strided.of(a).orElseThrow(),
                Strided.of(b).orElseThrow(),
                Strided.of(c).orElseThrow());
        int alignment = Math.min(Temporaries.alignmentOf(a), Temporaries.alignmentOf(b));
        long room = Gemm.workspaceBytes(c.device(), c.size());
        call.withPlan(
                List.of(product, epilogue, alignment),
                Cublas.LinearPlan.class,
                handle -> call.library().planLinear(handle, product, epilogue, alignment, room),
                plan -> {
                    NDArray workspace = LibraryCall.workspace(c, plan.workspaceBytes());
                    call.submit(
                            List.of(a, b, bias),
                            List.of(c, workspace),
                            on -> plan.run(
                                    on.handle(),
                                    on.stream(),
                                    on.at(a),
                                    on.at(b),
                                    on.at(bias),
                                    on.at(c),
                                    on.at(workspace)));
                });
    }
}
