package io.warpbay.cudnn;

import io.warpbay.array.NDArray;
import io.warpbay.dnn.Pooling;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.dnn.Images;
import io.warpbay.internal.dnn.Window;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Temporaries;
import io.warpbay.internal.math.Types;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Pooling, always on images that have the channels first and cannot be read otherwise. With the channels last, cuDNN
 * 9.14 and 9.19 compile a kernel for each shape, and crash the process when asked for the gradient of a maximum.
 */
final class Pools {
    private final Runner runner;
    private final Pooling.Kind kind;
    private final Images images;
    private final Window window;
    private final long[] input;
    private final long[] output;

    Pools(Runner runner, Pooling pooling, long[] shape) {
        this.runner = runner;
        kind = pooling.kind();
        images = Images.of(pooling.channels(), shape);
        window = Window.of(pooling, shape.length - 2);
        input = images.toChannelsFirst(shape);
        output = window.positions(input, input[1]);
    }

    NDArray forward(NDArray x) {
        Types.commonReal("Pooling", x);
        try (Temporaries temps = Temporaries.on(x)) {
            if (x.size() == 0) {
                return temps.keep(temps.scope().zeros(x.dtype(), images.fromChannelsFirst(output)));
            }
            return keep(
                    temps,
                    isTrivial()
                            ? planes(temps, x).multiply(share()).broadcastTo(planesOf(output))
                            : pooled(temps, planes(temps, x)),
                    output);
        }
    }

    NDArray backward(NDArray x, NDArray dy) {
        Types.commonReal("Pooling", x, dy);
        Images.checkShape("dy", dy, images.fromChannelsFirst(output));
        try (Temporaries temps = Temporaries.on(x, dy)) {
            if (x.size() == 0) {
                return temps.keep(temps.borrow(x).copy());
            }
            NDArray gradient = planes(temps, dy);
            if (isTrivial()) {
                return keep(
                        temps,
                        gradient.sum(IntStream.range(2, input.length).toArray())
                                .multiply(share())
                                .reshape(planesOf(input)),
                        input);
            }
            NDArray own = planes(temps, x);
            NDArray dx = temps.scope().zeros(x.dtype(), own.shape());
            run(List.of(own, pooled(temps, own), gradient, dx));
            return keep(temps, dx, input);
        }
    }

    private NDArray pooled(Temporaries temps, NDArray planes) {
        NDArray y = temps.scratch(planes.dtype(), planesOf(output));
        run(List.of(planes, y));
        return y;
    }

    private void run(List<NDArray> arrays) {
        runner.run(
                "pooling",
                new Problem.Pool(arrays.stream().map(Problem.Tensor::of).toList(), kind, window),
                arrays,
                List.of(arrays.get(arrays.size() - 1)));
    }

    /** An image of one pixel has no order of channels, and every window sees just that pixel. */
    private boolean isTrivial() {
        return Layout.of(input).size() == input[0] * input[1];
    }

    private double share() {
        return kind == Pooling.Kind.MAX
                ? 1
                : 1 / window.size().stream().mapToDouble(Long::doubleValue).reduce(1, (a, b) -> a * b);
    }

    private NDArray planes(Temporaries temps, NDArray array) {
        NDArray ordered = temps.borrow(array).permuteDims(images.order());
        return temps.dense(temps.resized(ordered, planesOf(ordered.shape())));
    }

    /** Nor has a single channel an order. */
    private static long[] planesOf(long[] shape) {
        long[] planes = shape.clone();
        planes[1] = Math.max(2, shape[1]);
        return planes;
    }

    private NDArray keep(Temporaries temps, NDArray planes, long[] shape) {
        return temps.keep(temps.resized(planes, shape)
                .permuteDims(Axes.inverse(images.order()))
                .copy());
    }
}
