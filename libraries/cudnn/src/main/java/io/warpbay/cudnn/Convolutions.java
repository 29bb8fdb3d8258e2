package io.warpbay.cudnn;

import io.warpbay.array.NDArray;
import io.warpbay.internal.dnn.ConvolutionShapes;
import java.util.ArrayList;
import java.util.List;

/** The three passes of one convolution. */
record Convolutions(Runner runner, ConvolutionShapes shapes, boolean tf32) {
    /** Computes one of the three arrays from the other two, in their order. */
    NDArray compute(ConvolutionShapes.Role role, NDArray first, NDArray second) {
        int place = List.of(ConvolutionShapes.Role.values()).indexOf(role);
        return shapes.compute(role, first, second, temps -> {
            NDArray result = temps.scratch(first.dtype(), shapes.of(role));
            List<NDArray> arrays = new ArrayList<>(List.of(temps.dense(first), temps.dense(second)));
            arrays.add(place, result);
            runner.run(
                    "a convolution",
                    new Problem.Convolve(Problem.Tensor.ofAll(shapes.images, arrays), place, shapes.window, tf32),
                    arrays,
                    List.of(result));
            return result;
        });
    }
}
