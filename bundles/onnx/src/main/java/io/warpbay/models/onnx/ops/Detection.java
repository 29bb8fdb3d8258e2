package io.warpbay.models.onnx.ops;

import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.models.onnx.call.Axes;
import io.warpbay.models.onnx.call.Call;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The operators of detectors. Their work depends on the boxes, which they therefore read. */
final class Detection {
    private Detection() {}

    static void addTo(Operators table) {
        table.family("Images");
        table.add("NonMaxSuppression center_point_box", Detection::suppress);
        table.addInType(
                "RoiAlign coordinate_transformation_mode=half_pixel|output_half_pixel mode=avg output_height output_width sampling_ratio spatial_scale",
                Detection::align);
    }

    private static NDArray suppress(Call call) {
        call.waits();
        long[] shape = call.input(1).shape();
        int count = Math.toIntExact(shape[2]);
        double[] boxes = call.doubles(0);
        double[] scores = call.doubles(1);
        long most = call.has(2) ? call.longs(2)[0] : 0;
        double overlap = call.has(3) ? call.doubles(3)[0] : 0;
        double least = call.has(4) ? call.doubles(4)[0] : Double.NEGATIVE_INFINITY;
        LongStream.Builder chosen = LongStream.builder();
        for (int row = 0; row < shape[0] * shape[1]; row++) {
            int first = row * count;
            int image = (int) (row / shape[1]);
            List<Box> kept = new ArrayList<>();
            for (int i : IntStream.range(0, count)
                    .filter(each -> scores[first + each] > least)
                    .boxed()
                    .sorted(Comparator.comparingDouble(each -> -scores[first + each]))
                    .toList()) {
                Box box = Box.at(boxes, 4 * (image * count + i), call.flag("center_point_box", false));
                if (kept.size() < most && kept.stream().noneMatch(other -> (float) box.overlap(other) > overlap)) {
                    kept.add(box);
                    chosen.add(image).add(row % shape[1]).add(i);
                }
            }
        }
        return call.scope().array(chosen.build().toArray()).reshape(-1, 3);
    }

    /** The mean of bilinear samples is a product with one matrix for the rows and one for the columns. */
    private static NDArray align(Call call) {
        NDArray x = call.precise(0);
        double[] boxes = call.doubles(1);
        int height = call.integer("output_height", 1);
        int width = call.integer("output_width", 1);
        NDArray[] regions = IntStream.range(0, boxes.length / 4)
                .mapToObj(i -> sampling(call, boxes[4 * i + 1], boxes[4 * i + 3], height, 2)
                        .matmul(x.slice(Index.at(call.longs(2)[i])))
                        .matmul(sampling(call, boxes[4 * i], boxes[4 * i + 2], width, 3)
                                .transpose()))
                .toArray(NDArray[]::new);
        return regions.length == 0
                ? call.scope().zeros(x.dtype(), 0, Axes.length(x, 1), height, width)
                : call.scope().stack(0, regions);
    }

    private static NDArray sampling(Call call, double from, double to, int bins, int axis) {
        int length = Math.toIntExact(Axes.length(call.input(0), axis));
        boolean isShifted = call.node()
                .text("coordinate_transformation_mode", call.node().opset() < 16 ? "" : "half_pixel")
                .equals("half_pixel");
        double scale = call.node().real("spatial_scale", 1);
        double step = Math.max((to - from) * scale, isShifted ? 0 : 1) / bins;
        // Of a box that is far larger than the image, hardly any sample lies within.
        int samples = call.integer("sampling_ratio", 0) > 0
                ? call.integer("sampling_ratio", 0)
                : (int) Math.min(Math.ceil(step), 1 << 16);
        double[] weights = new double[bins * length];
        for (int i = 0; i < bins * samples; i++) {
            double place = from * scale - (isShifted ? 0.5 : 0) + (i + 0.5) * step / samples;
            double inside = Math.max(0, Math.min(place, length - 1));
            if (place >= -1 && place <= length) {
                weights[i / samples * length + (int) inside] += (1 - inside % 1) / samples;
                weights[i / samples * length + (int) Math.ceil(inside)] += inside % 1 / samples;
            }
        }
        return call.table(weights).astype(call.precise(0).dtype()).reshape(bins, length);
    }

    private record Box(double top, double left, double bottom, double right) {
        static Box at(double[] all, int at, boolean isCentred) {
            double[] n = Arrays.copyOfRange(all, at, at + 4);
            return isCentred
                    ? new Box(n[1] - n[3] / 2, n[0] - n[2] / 2, n[1] + n[3] / 2, n[0] + n[2] / 2)
                    : new Box(Math.min(n[0], n[2]), Math.min(n[1], n[3]), Math.max(n[0], n[2]), Math.max(n[1], n[3]));
        }

        /** Returns the intersection over the union. */
        double overlap(Box other) {
            double shared = new Box(
                            Math.max(top, other.top),
                            Math.max(left, other.left),
                            Math.min(bottom, other.bottom),
                            Math.min(right, other.right))
                    .area();
            return shared / (area() + other.area() - shared);
        }

        private double area() {
            return Math.max(0, bottom - top) * Math.max(0, right - left);
        }
    }
}
