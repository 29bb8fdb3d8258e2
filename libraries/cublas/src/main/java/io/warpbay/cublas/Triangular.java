package io.warpbay.cublas;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Triangle;
import io.warpbay.internal.array.BackendArray;
import io.warpbay.internal.library.LibraryCall;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Matrices;
import io.warpbay.internal.math.Temporaries;
import io.warpbay.internal.math.Types;
import io.warpbay.internal.memory.Iteration;
import io.warpbay.internal.memory.Memory;
import io.warpbay.internal.memory.View;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The functions of one triangle of a matrix. cuBLAS has them from single precision on. */
record Triangular(LibraryCall<Cublas> call, Triangle triangle) {
    Triangular {
        requireNonNull(triangle);
    }

    NDArray solve(NDArray a, NDArray b) {
        DType type = Types.precise(a.dtype());
        try (Temporaries temps = Temporaries.on(a, b)) {
            NDArray x =
                    Matrices.broadcast(temps.borrow(b), Matrices.stackOf(a, b)).astype(type);
            forEach(
                    temps.borrow(a, type),
                    x,
                    (handle, aLies, left, xLies, right) ->
                            call.library().trsm(handle, type, triangle, aLies, left, xLies, right));
            return temps.keep(temps.borrow(x, a.dtype()));
        }
    }

    void update(double alpha, NDArray a, double beta, NDArray c) {
        DType type = Types.precise(a.dtype());
        try (Temporaries temps = Temporaries.on(a, c)) {
            NDArray factor = temps.resized(
                    temps.borrow(a, type), Axes.extended(Axes.leading(a, 1), Math.max(1, Matrices.columns(a))));
            boolean inPlace = type == c.dtype() && Strided.of(c).isPresent();
            NDArray target = inPlace ? temps.borrow(c) : temps.borrow(c).astype(type);
            forEach(
                    factor,
                    target,
                    (handle, aLies, from, cLies, to) ->
                            call.library().syrk(handle, type, triangle, alpha, aLies, from, beta, cLies, to));
            if (!inPlace) {
                temps.borrow(c).assign(target);
            }
        }
    }

    private void forEach(NDArray operand, NDArray output, Step step) {
        NDArray input = Strided.readable(operand, output);
        if (output.size() == 0) {
            return;
        }
        NDArray workspace = LibraryCall.workspace(
                output, Gemm.workspaceBytes(output.device(), Math.max(input.size(), output.size())));
        List<View> views = Stream.of(input, output)
                .map(each -> new View(
                        Memory.NONE, each.dtype(), BackendArray.of(each).layout()))
                .toList();
        Iteration stack = new Iteration(
                views.get(1).layout(), IntStream.range(0, output.ndim() - 2).toArray(), views);
        long bytes = output.dtype().bytes();
        LongStream.range(0, stack.size())
                .forEach(matrix -> call.submit(List.of(input), List.of(output, workspace), on -> {
                    call.library().lend(on.handle(), on.at(workspace), workspace.size());
                    step.run(
                            on.handle(),
                            Strided.of(input).orElseThrow(),
                            on.at(input) + stack.distance(0, matrix) * bytes,
                            Strided.of(output).orElseThrow(),
                            on.at(output) + stack.distance(1, matrix) * bytes);
                }));
    }

    private interface Step {
        void run(long handle, Strided inputLies, long input, Strided outputLies, long output);
    }
}
