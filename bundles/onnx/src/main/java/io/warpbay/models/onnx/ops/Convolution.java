package io.warpbay.models.onnx.ops;

import io.warpbay.array.NDArray;
import io.warpbay.array.StatisticalFunctions;
import io.warpbay.dnn.Channels;
import io.warpbay.dnn.Dnn;
import io.warpbay.models.onnx.call.Axes;
import io.warpbay.models.onnx.call.Call;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Convolutions and poolings. */
final class Convolution {
    private static final String MOVES =
            " auto_pad=NOTSET|VALID|SAME_UPPER|SAME_LOWER dilations kernel_shape pads strides";

    private Convolution() {}

    static void addTo(Operators table) {
        table.family("Convolution and pooling");
        table.add(
                "Conv group" + MOVES,
                call -> withBias(
                        call,
                        convolve(call, call.factor(0), call.factor(1), Window.over(call, spatial(call.input(1))))));
        table.add("ConvTranspose group output_padding output_shape" + MOVES, Convolution::transposed);
        table.addSeveral("MaxPool ceil_mode storage_order" + MOVES, Convolution::maxima);
        table.addInType("AveragePool ceil_mode count_include_pad" + MOVES, call -> {
            NDArray x = call.precise(0);
            NDArray ones = call.scope().ones(x.dtype(), Axes.joined(new long[] {1, 1}, spatial(x)));
            return pooled(call, x, 0, 0, NDArray::sum)
                    .divide(pooled(call, ones, call.flag("count_include_pad", false) ? 1 : 0, 0, NDArray::sum));
        });
        table.addInType(
                "LpPool ceil_mode p" + MOVES,
                call -> pooled(
                        call,
                        call.precise(0),
                        0,
                        0,
                        (windows, axes) -> windows.vectorNorm(call.integer("p", 2), axes)));
        table.add(
                "GlobalAveragePool",
                call -> call.input(0)
                        .keepDims(NDArray::mean, Axes.range(2, call.input(0).ndim())));
        table.add(
                "GlobalMaxPool",
                call -> call.input(0)
                        .keepDims(NDArray::max, Axes.range(2, call.input(0).ndim())));
    }

    private static NDArray convolve(Call call, NDArray x, NDArray weights, Window window) {
        int groups = call.integer("group", 1);
        Optional<Dnn> dnn = call.dnn().filter(any -> x.ndim() == 4 || x.ndim() == 5);
        if (dnn.isPresent()) {
            boolean isEven = Arrays.equals(window.before, window.after);
            return dnn.get()
                    .convolve(
                            isEven ? x : Window.padded(x, window.before, window.after, 0),
                            weights,
                            new io.warpbay.dnn.Convolution(
                                    Channels.FIRST,
                                    listOf(window.strides),
                                    isEven ? listOf(window.before) : List.of(0),
                                    listOf(window.dilations),
                                    groups));
        }
        NDArray windows =
                window.of(Window.padded(x, window.before, window.after, 0).eval());
        long filters = Axes.length(weights, 0);
        long depth = Axes.size(weights, 1, weights.ndim());
        long[] positions = Arrays.copyOfRange(windows.shape(), 2, x.ndim());
        NDArray patches = windows.moveaxis(window.axes(), Axes.range(2, x.ndim()))
                .reshape(Axes.length(x, 0), groups, depth, Axes.size(windows, 2, x.ndim()));
        return weights.reshape(groups, filters / groups, depth)
                .matmul(patches)
                .reshape(Axes.joined(new long[] {Axes.length(x, 0), filters}, positions));
    }

    /** It is the convolution of the images, spread out by the strides, with the filters turned round. */
    private static NDArray transposed(Call call) {
        NDArray x = call.factor(0);
        NDArray weights = call.factor(1);
        long[] size = spatial(weights);
        Window given = new Window(call, size);
        Window whole = new Window(call, size);
        String automatic = call.node().text("auto_pad", "NOTSET");
        long[] extra = call.longs("output_padding", size.length, 0);
        long[] wanted = call.longs("output_shape", 0, 0);
        for (int i = 0; i < size.length; i++) {
            long length = Axes.length(x, i + 2);
            long spread = (length - 1) * given.strides[i] + 1;
            if (wanted.length > 0 || automatic.startsWith("SAME")) {
                long total = spread
                        - 1
                        + given.span(i)
                        + extra[i]
                        - (wanted.length > 0 ? wanted[wanted.length - size.length + i] : length * given.strides[i]);
                given.share(i, Math.max(0, total), automatic.equals("SAME_UPPER"));
                given.after[i] += Math.min(0, total);
            }
            NDArray places = call.scope()
                    .arange(
                            given.before[i] - given.span(i) + 1,
                            spread + given.span(i) - 1 + extra[i] - given.after[i],
                            1);
            NDArray isSample = places.remainder(given.strides[i])
                    .equal(0)
                    .logicalAnd(places.greaterEqual(0))
                    .logicalAnd(places.less(spread));
            x = Axes.along(isSample, i + 2, x.ndim())
                    .where(x.take(places.floorDivide(given.strides[i]).clip(0, length - 1), i + 2), 0);
        }
        Arrays.fill(whole.strides, 1);
        Arrays.fill(whole.before, 0);
        Arrays.fill(whole.after, 0);
        int groups = call.integer("group", 1);
        long channels = Axes.length(weights, 0) / groups;
        NDArray turned = weights.flip(Axes.range(2, x.ndim()))
                .reshape(Axes.joined(new long[] {groups, channels, Axes.length(weights, 1)}, size))
                .moveaxis(1, 2);
        return withBias(call, convolve(call, x, turned.reshape(Axes.joined(new long[] {-1, channels}, size)), whole));
    }

    private static List<NDArray> maxima(Call call) {
        NDArray x = call.input(0);
        NDArray greatest = pooled(call, x, Double.NEGATIVE_INFINITY, Double.NEGATIVE_INFINITY, NDArray::max);
        if (!call.node().gives(1)) {
            return List.of(greatest);
        }
        int[] axes = Axes.range(2, x.ndim());
        int[] reversed = IntStream.of(axes).map(axis -> x.ndim() + 1 - axis).toArray();
        NDArray counted = call.scope().arange(x.size());
        NDArray places = call.flag("storage_order", false)
                ? counted.reshape(x.moveaxis(axes, reversed).shape()).moveaxis(axes, reversed)
                : counted.reshape(x.shape());
        NDArray within = pooled(call, x, Double.NEGATIVE_INFINITY, Double.NEGATIVE_INFINITY, NDArray::argmax)
                .expandDims(-1);
        return List.of(
                greatest,
                pooled(
                        call,
                        places,
                        0,
                        0,
                        (windows, taps) -> windows.reshape(Axes.joined(greatest.shape(), -1))
                                .takeAlongAxis(within, -1)
                                .squeeze(-1)));
    }

    /** Takes the values for the padding, and for what the last window has beyond that. */
    private static NDArray pooled(
            Call call, NDArray x, double padding, double beyond, StatisticalFunctions.Reducer reduction) {
        Window window = Window.over(call, call.longs("kernel_shape", 0, 0));
        NDArray padded = Window.padded(x, window.before, window.after, padding);
        if (call.flag("ceil_mode", false)) {
            padded = Window.padded(padded, new long[window.size.length], window.overhang(x), beyond);
        }
        return reduction.reduce(window.of(padded), window.axes());
    }

    private static NDArray withBias(Call call, NDArray y) {
        return call.has(2) ? y.add(Axes.along(call.input(2), 1, y.ndim())) : y;
    }

    private static long[] spatial(NDArray x) {
        return Arrays.copyOfRange(x.shape(), 2, x.ndim());
    }

    private static List<Integer> listOf(long[] values) {
        return LongStream.of(values).mapToObj(Math::toIntExact).toList();
    }
}
