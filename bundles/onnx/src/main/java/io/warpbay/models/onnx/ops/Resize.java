package io.warpbay.models.onnx.ops;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.models.onnx.call.Axes;
import io.warpbay.models.onnx.call.Call;
import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Resampling, one axis after the other: each new element is a weighted sum of some old ones. */
record Resize(Call call, long from, long to, double scale, double start, double end) {
    static void addTo(Operators table) {
        table.family("Images");
        table.addInType(
                "Resize antialias axes cubic_coeff_a exclude_outside extrapolation_value mode=nearest|linear|cubic keep_aspect_ratio_policy=stretch|not_larger|not_smaller"
                        + " nearest_mode=round_prefer_floor|round_prefer_ceil|floor|ceil"
                        + " coordinate_transformation_mode=half_pixel|half_pixel_symmetric|pytorch_half_pixel|align_corners|asymmetric|tf_crop_and_resize",
                Resize::of);
    }

    private static NDArray of(Call call) {
        NDArray x = call.input(0);
        int[] axes = call.node().attribute("axes").isPresent()
                ? Axes.of(call.longs("axes", 0, 0), x.ndim())
                : Axes.range(0, x.ndim());
        double[] scales = call.has(3)
                ? IntStream.range(0, axes.length)
                        .mapToDouble(i -> (double) call.longs(3)[i] / (double) Axes.length(call.input(0), axes[i]))
                        .toArray()
                : call.doubles(2).clone();
        String policy = call.has(3) ? call.node().text("keep_aspect_ratio_policy", "stretch") : "stretch";
        if (!policy.equals("stretch")) {
            Arrays.fill(
                    scales,
                    DoubleStream.of(scales)
                            .reduce(policy.equals("not_larger") ? Math::min : Math::max)
                            .orElse(1));
        }
        boolean crops = call.node().text("coordinate_transformation_mode", "").equals("tf_crop_and_resize");
        for (int i = 0; i < axes.length; i++) {
            long from = Axes.length(x, axes[i]);
            double start = crops ? call.doubles(1)[i] : 0;
            double end = crops ? call.doubles(1)[i + axes.length] : 1;
            long to = call.has(3) ? Math.round(scales[i] * (double) from) : (long) (scales[i] * (double) from);
            x = scales[i] == 1 && start == 0 && end == 1
                    ? x
                    : new Resize(call, from, to, scales[i], start, end).along(x, axes[i]);
        }
        return x.dtype().isFloating() && !call.input(0).dtype().isFloating() ? x.round() : x;
    }

    private NDArray along(NDArray x, int axis) {
        double[] places =
                LongStream.range(0, to).mapToDouble(i -> sourceOf((double) i)).toArray();
        NDArray result = call.node().text("mode", "nearest").equals("nearest")
                ? taken(x, axis, DoubleStream.of(places).map(this::nearest))
                : interpolated(x, axis, places);
        if (start == 0 && end == 1) {
            return result;
        }
        NDArray isOutside = call.table(DoubleStream.of(places)
                .map(place -> place < 0 || place > (double) from - 1 ? 1 : 0)
                .toArray());
        return Axes.along(isOutside, axis, x.ndim()).where(call.node().real("extrapolation_value", 0), result);
    }

    private NDArray interpolated(NDArray x, int axis, double[] places) {
        boolean isCubic = call.node().text("mode", "").equals("cubic");
        // To avoid aliasing, the filter is as much wider as the image gets smaller.
        double width = call.flag("antialias", false) ? Math.max(1, 1 / scale) : 1;
        int reach = (int) Math.ceil((isCubic ? 2 : 1) * width);
        DoubleBinaryOperator weight = (place, tap) -> {
            double sample = Math.floor(place) + tap;
            double distance = Math.abs(sample - place) / width;
            return call.flag("exclude_outside", false) && (sample < 0 || sample >= (double) from)
                    ? 0
                    : isCubic ? cubic(distance) : Math.max(0, 1 - distance);
        };
        double[] totals = DoubleStream.of(places)
                .map(place -> IntStream.rangeClosed(1 - reach, reach)
                        .mapToDouble(tap -> weight.applyAsDouble(place, tap))
                        .sum())
                .toArray();
        NDArray values = x.dtype() == DType.FLOAT64 ? x : x.astype(DType.FLOAT32);
        return IntStream.rangeClosed(1 - reach, reach)
                .mapToObj(tap -> {
                    NDArray weights = call.table(IntStream.range(0, places.length)
                            .mapToDouble(i -> weight.applyAsDouble(places[i], tap) / totals[i])
                            .toArray());
                    return taken(values, axis, DoubleStream.of(places).map(place -> Math.floor(place) + tap))
                            .multiply(Axes.along(weights.astype(values.dtype()), axis, x.ndim()));
                })
                .reduce(NDArray::add)
                .orElseThrow();
    }

    private NDArray taken(NDArray x, int axis, DoubleStream samples) {
        return x.take(call.table(samples.toArray()).astype(DType.INT64).clip(0, from - 1), axis);
    }

    private double sourceOf(double place) {
        double exact = scale * (double) from;
        double last = (double) from - 1;
        return switch (call.node().text("coordinate_transformation_mode", "half_pixel")) {
            case "asymmetric" -> place / scale;
            case "align_corners" -> to == 1 ? 0 : place * last / (exact - 1);
            case "tf_crop_and_resize" ->
                to == 1 ? (start + end) * last / 2 : start * last + place * (end - start) * last / (exact - 1);
            case "half_pixel_symmetric" -> (double) from / 2 * (1 - (double) to / exact) + (place + 0.5) / scale - 0.5;
            case "pytorch_half_pixel" -> to == 1 ? 0 : (place + 0.5) / scale - 0.5;
            default -> (place + 0.5) / scale - 0.5;
        };
    }

    private double nearest(double place) {
        return switch (call.node().text("nearest_mode", "round_prefer_floor")) {
            case "floor" -> Math.floor(place);
            case "ceil" -> Math.ceil(place);
            case "round_prefer_ceil" -> Math.floor(place + 0.5);
            default -> Math.ceil(place - 0.5);
        };
    }

    /** Keys's filter. */
    private double cubic(double distance) {
        double a = call.node().real("cubic_coeff_a", -0.75);
        return distance <= 1
                ? ((a + 2) * distance - (a + 3)) * distance * distance + 1
                : distance < 2 ? a * (((distance - 5) * distance + 8) * distance - 4) : 0;
    }
}
