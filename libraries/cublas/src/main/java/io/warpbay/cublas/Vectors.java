package io.warpbay.cublas;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.internal.array.BackendArray;
import io.warpbay.internal.compiler.layout.Parts;
import io.warpbay.internal.library.Frame;
import io.warpbay.internal.library.LibraryCall;
import io.warpbay.internal.math.BlasShapes;
import io.warpbay.internal.math.Temporaries;
import java.util.List;
import java.util.function.ObjLongConsumer;

/** The functions of 1-d arrays. One that runs backwards or repeats an element is copied first. */
record Vectors(LibraryCall<Cublas> call) {
    NDArray dot(NDArray x, NDArray y) {
        DType type = BlasShapes.vectors("dot", x, y);
        try (Temporaries temps = Temporaries.on(x, y)) {
            NDArray left = forward(temps.borrow(x));
            NDArray right = forward(temps.borrow(y));
            return reduce(
                    temps,
                    type,
                    List.of(left, right),
                    (on, result) -> call.library()
                            .dot(
                                    on.handle(),
                                    type,
                                    x.size(),
                                    on.at(left),
                                    step(left),
                                    on.at(right),
                                    step(right),
                                    result));
        }
    }

    NDArray nrm2(NDArray x) {
        DType type = BlasShapes.vectors("nrm2", x);
        try (Temporaries temps = Temporaries.on(x)) {
            NDArray own = forward(temps.borrow(x));
            return reduce(
                    temps,
                    Parts.typeOf(type),
                    List.of(own),
                    (on, result) -> call.library().nrm2(on.handle(), type, x.size(), on.at(own), step(own), result));
        }
    }

    void axpy(double alpha, NDArray x, NDArray y) {
        DType type = BlasShapes.vectors("axpy", x, y);
        try (Temporaries temps = Temporaries.on(x, y)) {
            NDArray source = BackendArray.of(x).mayOverlap(y) ? temps.borrow(x).copy() : forward(temps.borrow(x));
            if (x.size() > 0) {
                temps.update(
                        y,
                        step(y) > 0,
                        target -> call.submit(
                                List.of(source),
                                List.of(target),
                                on -> call.library()
                                        .axpy(
                                                on.handle(),
                                                type,
                                                x.size(),
                                                alpha,
                                                on.at(source),
                                                step(source),
                                                on.at(target),
                                                step(target))));
            }
        }
    }

    private NDArray reduce(Temporaries temps, DType type, List<NDArray> operands, ObjLongConsumer<Frame> function) {
        if (operands.get(0).size() == 0) {
            return temps.keep(temps.scope().zeros(type));
        }
        NDArray result = temps.scratch(type);
        NDArray workspace = LibraryCall.workspace(result, Gemm.workspaceBytes(result.device(), 0));
        call.submit(operands, List.of(result, workspace), on -> {
            call.library().lend(on.handle(), on.at(workspace), workspace.size());
            function.accept(on, on.at(result));
        });
        return temps.keep(result);
    }

    private static NDArray forward(NDArray vector) {
        return step(vector) > 0 ? vector : vector.copy();
    }

    private static long step(NDArray vector) {
        return vector.size() <= 1 ? 1 : BackendArray.of(vector).layout().stride(0);
    }
}
