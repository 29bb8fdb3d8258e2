package io.warpbay.cublas;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.internal.backend.BackendArray;
import io.warpbay.internal.backend.Parts;
import io.warpbay.internal.library.Call;
import io.warpbay.internal.library.Frame;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Types;
import io.warpbay.internal.math.Work;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;

/** The functions of 1-d arrays. One that runs backwards or repeats an element is copied first. */
record Vectors(Call<Cublas> call) {
    NDArray dot(NDArray x, NDArray y) {
        DType type = check("dot", x, y);
        try (Work work = Work.on(x, y)) {
            NDArray left = forward(work.take(x));
            NDArray right = forward(work.take(y));
            return reduce(
                    work,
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
        DType type = check("nrm2", x);
        try (Work work = Work.on(x)) {
            NDArray own = forward(work.take(x));
            return reduce(
                    work,
                    Parts.typeOf(type),
                    List.of(own),
                    (on, result) -> call.library().nrm2(on.handle(), type, x.size(), on.at(own), step(own), result));
        }
    }

    void axpy(double alpha, NDArray x, NDArray y) {
        DType type = check("axpy", x, y);
        try (Work work = Work.on(x, y)) {
            NDArray source = BackendArray.of(x).mayOverlap(y) ? work.take(x).copy() : forward(work.take(x));
            if (x.size() > 0) {
                work.update(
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

    private NDArray reduce(Work work, DType type, List<NDArray> operands, ObjLongConsumer<Frame> function) {
        if (operands.get(0).size() == 0) {
            return work.keep(work.scope().zeros(type));
        }
        NDArray result = work.scratch(type);
        NDArray workspace = Call.workspace(result, Gemm.workspaceBytes(result.device(), 0));
        call.submit(operands, List.of(result, workspace), on -> {
            call.library().lend(on.handle(), on.at(workspace), workspace.size());
            function.accept(on, on.at(result));
        });
        return work.keep(result);
    }

    private static NDArray forward(NDArray vector) {
        return step(vector) > 0 ? vector : vector.copy();
    }

    private static long step(NDArray vector) {
        return vector.size() <= 1 ? 1 : BackendArray.of(vector).layout().stride(0);
    }

    private static DType check(String function, NDArray... vectors) {
        if (Stream.of(vectors).anyMatch(vector -> vector.ndim() != 1 || vector.size() != vectors[0].size())) {
            throw new IllegalArgumentException(function + " needs 1-d arrays of one length, but got "
                    + Axes.shapesOf(vectors) + "; reshape them to -1");
        }
        return Types.common(function, vectors);
    }
}
