package io.warpbay.cpu.services;

import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.dnn.Convolution;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.dnn.ConvolutionShapes;
import io.warpbay.internal.dnn.ConvolutionShapes.Role;
import io.warpbay.internal.dnn.Window;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Temporaries;
import io.warpbay.internal.math.Types;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The passes of one convolution, as products of the filters with the images' patches. */
final class PatchProducts {
    /** Bounds the copy of the patches, unless one image has more. */
    private static final long MOST_ELEMENTS = 1 << 22;

    private final ConvolutionShapes shapes;
    private final Window window;
    private final int groups;
    // With the channels first
    private final long[] input;
    private final long[] filters;
    private final long[] output;

    PatchProducts(Convolution convolution, long[] x, long[] weights) {
        shapes = new ConvolutionShapes(convolution, x, weights);
        window = shapes.window;
        groups = convolution.groups();
        input = shapes.images.toChannelsFirst(x);
        filters = shapes.images.toChannelsFirst(weights);
        output = shapes.images.toChannelsFirst(shapes.of(Role.RESULT));
    }

    NDArray forward(NDArray x, NDArray weights) {
        return shapes.compute(Role.RESULT, x, weights, temps -> {
            NDArray images = ordered(temps, x);
            NDArray rows = filterRows(temps, weights);
            NDArray y = temps.scratch(images.dtype(), output);
            forEachPart(
                    temps,
                    part -> y.slice(part)
                            .assign(rows.matmul(patches(images.slice(part))).reshape(ofAnyBatch(output))));
            return restored(y, x);
        });
    }

    NDArray backwardWeights(NDArray x, NDArray dy) {
        return shapes.compute(Role.WEIGHTS, x, dy, temps -> {
            NDArray images = ordered(temps, x);
            NDArray gradient = byGroups(ordered(temps, dy));
            NDArray sum = temps.scope().zeros(images.dtype(), filters).eval();
            forEachPart(
                    temps,
                    part -> sum.assign(sum.add(gradient.slice(part)
                            .matmul(patches(images.slice(part)).matrixTranspose())
                            .sum(0)
                            .reshape(filters))));
            return restored(sum, x);
        });
    }

    NDArray backwardData(NDArray weights, NDArray dy) {
        return shapes.compute(Role.IMAGES, weights, dy, temps -> {
            NDArray columns = filterRows(temps, weights).matrixTranspose();
            NDArray gradient = byGroups(ordered(temps, dy));
            NDArray padded =
                    temps.scope().zeros(gradient.dtype(), window.padded(input)).eval();
            List<Index[]> taps = window.taps(output);
            forEachPart(temps, part -> {
                NDArray shares = columns.matmul(gradient.slice(part))
                        .reshape(Axes.spliced(output, 0, 2, -1, input[1], taps.size()));
                for (int tap = 0; tap < taps.size(); tap++) {
                    NDArray seen = padded.slice(part).slice(taps.get(tap));
                    seen.assign(seen.add(Axes.cut(shares, 2, Index.at(tap))));
                }
            });
            return restored(padded.slice(window.interior(input)), dy);
        });
    }

    /** Returns the shape [images, groups, a filter's elements, positions]. */
    private NDArray patches(NDArray images) {
        int axes = input.length - 2;
        long[] padding = Axes.extended(
                new long[2],
                window.padding().stream().mapToLong(Long::longValue).toArray());
        NDArray windows = images.pad(padding, padding, 0).eval();
        for (int axis = 0; axis < axes; axis++) {
            long dilation = window.dilation().get(axis);
            windows = windows.slidingWindowView((window.size().get(axis) - 1) * dilation + 1, axis + 2);
            windows = Axes.cut(
                    Axes.cut(windows, -1, Index.all().by(dilation)),
                    axis + 2,
                    Index.all().by(window.stride().get(axis)));
        }
        return windows.permuteDims(Axes.lastAre(IntStream.range(2, 2 + axes).toArray(), windows.ndim()))
                .reshape(Axes.length(images, 0), groups, -1, positions());
    }

    private NDArray filterRows(Temporaries temps, NDArray weights) {
        return ordered(temps, weights).reshape(groups, filters[0] / groups, -1).eval();
    }

    private NDArray byGroups(NDArray dy) {
        return dy.reshape(output[0], groups, -1, positions()).eval();
    }

    private long positions() {
        return Layout.of(Arrays.copyOfRange(output, 2, output.length)).size();
    }

    private void forEachPart(Temporaries temps, Consumer<Index> action) {
        long each = Math.max(1, MOST_ELEMENTS / (Layout.of(filters).size() / filters[0] * groups * positions()));
        for (long first = 0; first < input[0]; first += each) {
            Index part = Index.range(first, first + each);
            temps.scope().compute(() -> action.accept(part));
        }
    }

    private NDArray ordered(Temporaries temps, NDArray array) {
        return temps.borrow(array, Types.precise(array.dtype())).permuteDims(shapes.images.order());
    }

    private NDArray restored(NDArray result, NDArray like) {
        return result.permuteDims(Axes.inverse(shapes.images.order())).astype(like.dtype());
    }

    private static long[] ofAnyBatch(long[] shape) {
        return Axes.spliced(shape, 0, 1, -1);
    }
}
