package io.warpbay.models.onnx.ops;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.models.onnx.call.Axes;
import io.warpbay.models.onnx.call.Call;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The operators that rearrange elements. */
final class Shaping {
    private Shaping() {}

    static void addTo(Operators table) {
        table.family("Shapes");
        table.add(
                "Shape start end",
                call -> call.scope()
                        .array(call.input(0).shape())
                        .slice(Index.range(
                                call.node().integer("start", 0), call.node().integer("end", Long.MAX_VALUE))));
        table.add(
                "Size",
                call -> call.scope()
                        .full(DType.INT64, new long[0], call.input(0).size()));
        table.add("Reshape allowzero", call -> {
            long[] wanted = call.longs(1);
            return call.input(0)
                    .reshape(IntStream.range(0, wanted.length)
                            .mapToLong(axis -> wanted[axis] == 0 && !call.flag("allowzero", false)
                                    ? Axes.length(call.input(0), axis)
                                    : wanted[axis])
                            .toArray());
        });
        table.add(
                "Flatten axis",
                call -> call.input(0)
                        .reshape(
                                Axes.size(call.input(0), 0, call.axis(1)),
                                Axes.size(
                                        call.input(0),
                                        call.axis(1),
                                        call.input(0).ndim())));
        table.add(
                "Squeeze axes",
                call -> call.input(0)
                        .squeeze(Axes.of(call.longs(1, "axes"), call.input(0).ndim())));
        table.add("Unsqueeze axes", call -> {
            NDArray x = call.input(0);
            long[] axes = call.longs(1, "axes");
            for (int axis :
                    IntStream.of(Axes.of(axes, x.ndim() + axes.length)).sorted().toArray()) {
                x = x.expandDims(axis);
            }
            return x;
        });
        table.add(
                "Transpose perm",
                call -> call.node().attribute("perm").isEmpty()
                        ? call.input(0).transpose()
                        : call.input(0)
                                .permuteDims(Axes.of(
                                        call.longs("perm", 0, 0), call.input(0).ndim())));
        table.add(
                "Expand",
                call -> call.scope()
                        .broadcastArrays(call.input(0), call.scope().zeros(DType.BOOL, call.longs(1)))
                        .get(0));
        table.add("Tile", call -> call.input(0).tile(call.longs(1)));
        table.add(
                "Concat axis",
                call -> call.scope().concat(call.axis(0), call.inputs().toArray(new NDArray[0])));
        table.addSeveral("Split axis split num_outputs", Shaping::split);
        table.add("Slice", Shaping::slice);
        table.add("Pad mode=constant|edge|reflect|wrap", Shaping::pad);
        table.add(
                "Trilu upper",
                call -> call.flag("upper", true)
                        ? call.input(0).triu(call.has(1) ? call.longs(1)[0] : 0)
                        : call.input(0).tril(call.has(1) ? call.longs(1)[0] : 0));
        table.add("DepthToSpace blocksize mode=DCR|CRD", call -> {
            long[] n = call.input(0).shape();
            long block = call.integer("blocksize", 1);
            long channels = n[1] / block / block;
            NDArray blocks = call.node().text("mode", "DCR").equals("DCR")
                    ? call.input(0)
                            .reshape(n[0], block, block, channels, n[2], n[3])
                            .permuteDims(0, 3, 4, 1, 5, 2)
                    : call.input(0)
                            .reshape(n[0], channels, block, block, n[2], n[3])
                            .permuteDims(0, 1, 4, 2, 5, 3);
            return blocks.reshape(n[0], channels, n[2] * block, n[3] * block);
        });
        table.add("SpaceToDepth blocksize", call -> {
            long[] n = call.input(0).shape();
            long block = call.integer("blocksize", 1);
            return call.input(0)
                    .reshape(n[0], n[1], n[2] / block, block, n[3] / block, block)
                    .permuteDims(0, 3, 5, 1, 2, 4)
                    .reshape(n[0], n[1] * block * block, n[2] / block, n[3] / block);
        });
    }

    private static List<NDArray> split(Call call) {
        long[] ends = call.longs(1, "split").clone();
        int parts = call.node().outputs().size();
        if (ends.length == 0) {
            long each = (Axes.length(call.input(0), call.axis(0)) + parts - 1) / parts;
            ends = LongStream.generate(() -> each).limit(parts).toArray();
        }
        Arrays.parallelPrefix(ends, Long::sum);
        return call.input(0).split(ends, call.axis(0)).subList(0, parts);
    }

    /** Its ends are cut to fit as Python's are, but that a backward start before the first stays at the first. */
    private static NDArray slice(Call call) {
        NDArray x = call.input(0);
        long[] starts = call.longs(1);
        int[] axes = call.has(3) ? Axes.of(call.longs(3), x.ndim()) : Axes.range(0, starts.length);
        Index[] indices = Stream.generate(Index::all).limit(x.ndim()).toArray(Index[]::new);
        for (int i = 0; i < axes.length; i++) {
            indices[axes[i]] = Index.range(Math.max(starts[i], -Axes.length(x, axes[i])), call.longs(2)[i])
                    .by(call.has(4) ? call.longs(4)[i] : 1);
        }
        return x.slice(indices);
    }

    private static NDArray pad(Call call) {
        NDArray x = call.input(0);
        long[] widths = call.longs(1);
        int[] axes = call.has(3) ? Axes.of(call.longs(3), x.ndim()) : Axes.range(0, x.ndim());
        for (int i = 0; i < axes.length; i++) {
            long before = widths[i];
            long after = widths[i + axes.length];
            x = Axes.cut(x, axes[i], Index.range(Math.max(0, -before), Axes.length(x, axes[i]) + Math.min(0, after)));
            x = before > 0 || after > 0 ? padded(call, x, axes[i], Math.max(0, before), Math.max(0, after)) : x;
        }
        return x;
    }

    private static NDArray padded(Call call, NDArray x, int axis, long before, long after) {
        long length = Axes.length(x, axis);
        NDArray places = call.scope().arange(-before, length + after, 1);
        return switch (call.node().text("mode", "constant")) {
            case "edge" -> x.take(places.clip(0, length - 1), axis);
            case "wrap" -> x.take(places.remainder(length), axis);
            case "reflect" ->
                x.take(
                        places.remainder(Math.max(1, 2 * length - 2))
                                .subtract(length - 1)
                                .abs()
                                .rsubtract(length - 1),
                        axis);
            default -> {
                NDArray value =
                        call.has(2) ? call.input(2).reshape() : call.scope().zeros(x.dtype());
                LongFunction<NDArray> border = width -> value.broadcastTo(IntStream.range(0, x.ndim())
                        .mapToLong(each -> each == axis ? width : Axes.length(x, each))
                        .toArray());
                yield call.scope().concat(axis, border.apply(before), x, border.apply(after));
            }
        };
    }
}
