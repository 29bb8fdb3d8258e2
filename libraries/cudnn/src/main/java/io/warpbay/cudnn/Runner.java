package io.warpbay.cudnn;

import io.warpbay.WarpbayException;
import io.warpbay.array.NDArray;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.dnn.Definitions;
import io.warpbay.internal.library.LibraryCall;
import io.warpbay.internal.library.LibraryGateway;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Temporaries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs problems on temporaries that lie as their tensors say, and are not empty. */
record Runner(LibraryGateway<Cudnn> gateway) {
    /** Returns whether cuDNN has an engine, and so has written the outputs. */
    boolean attempt(Problem problem, List<NDArray> arrays, List<NDArray> outputs, float... scalars) {
        AtomicBoolean done = new AtomicBoolean();
        List<NDArray> read =
                arrays.stream().filter(array -> !outputs.contains(array)).toList();
        gateway.run(
                arrays.get(0).device(),
                call -> call.withPlan(
                        problem,
                        Choice.class,
                        handle -> new Choice(call.library().engines(handle, problem, Choice.candidatesFor(problem))),
                        choice -> {
                            Consumer<Cudnn.Engine> run = engine -> {
                                try (NDArray workspace =
                                        LibraryCall.workspace(outputs.get(0), engine.workspaceBytes())) {
                                    List<NDArray> written = new ArrayList<>(outputs);
                                    written.add(workspace);
                                    call.submit(
                                            read,
                                            written,
                                            on -> engine.run(
                                                    on.handle(),
                                                    arrays.stream()
                                                            .mapToLong(on::at)
                                                            .toArray(),
                                                    scalars,
                                                    on.at(workspace)));
                                }
                            };
                            choice.settle(call, outputs.get(0).scope(), run)
                                    .ifPresent(run.andThen(engine -> done.set(true)));
                        }));
        return done.get();
    }

    /** Without an engine, all but a convolution are computed by their definitions. */
    void run(String job, Problem problem, List<NDArray> arrays, List<NDArray> outputs, float... scalars) {
        if (attempt(problem, arrays, outputs, scalars)) {
            return;
        }
        if (problem instanceof Problem.Activate activate) {
            Definitions.activate(activate.function(), arrays);
        } else if (problem instanceof Problem.Pool pool) {
            Definitions.pool(pool.kind(), pool.window(), arrays);
        } else if (problem instanceof Problem.Normalize) {
            Definitions.normalize(arrays, scalars[0]);
        } else if (problem instanceof Problem.NormalizeBackward) {
            Definitions.normalizeBackward(arrays);
        } else {
            NDArray first = arrays.get(0);
            throw new WarpbayException(
                    "cuDNN has no engine for " + job + " of " + first.dtype() + " in the shape " + Axes.shapesOf(first)
                            + " on the " + first.device().name() + ". Try float32 or float16, or a smaller batch.");
        }
    }

    /** Returns the softmax of one array, or the gradient from y and dy. */
    NDArray softmax(Temporaries temps, int axis, List<NDArray> operands) {
        NDArray first = operands.get(0);
        long[] shape = first.shape();
        int index = Axes.index(axis, shape.length);
        if (first.size() > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("cuDNN's softmax counts in 32 bits, so " + first.size()
                    + " elements are too many; split the array");
        }
        NDArray result = temps.scratch(first.dtype(), shape);
        if (result.size() > 0) {
            int outer = (int) Layout.of(Arrays.copyOf(shape, index)).size();
            int[] three = {outer, (int) shape[index], (int) (first.size() / outer / shape[index])};
            List<NDArray> read = operands.stream().map(temps::dense).toList();
            gateway.run(
                    first.device(),
                    call -> call.submit(
                            read,
                            List.of(result),
                            on -> call.library()
                                    .softmax(
                                            on.handle(),
                                            first.dtype(),
                                            three,
                                            Stream.concat(read.stream(), Stream.of(result))
                                                    .mapToLong(on::at)
                                                    .toArray())));
        }
        return result;
    }
}
