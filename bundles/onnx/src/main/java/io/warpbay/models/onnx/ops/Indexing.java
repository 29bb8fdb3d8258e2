package io.warpbay.models.onnx.ops;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.models.onnx.call.Axes;
import io.warpbay.models.onnx.call.Call;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reading and writing at positions that arrays give. */
final class Indexing {
    private Indexing() {}

    static void addTo(Operators table) {
        table.family("Indices");
        table.add(
                "Gather axis",
                call -> call.scalar(1).isPresent() && call.input(1).ndim() == 0
                        ? Axes.cut(call.input(0), call.axis(0), Index.at(call.longs(1)[0]))
                        : call.input(0).take(call.input(1), call.axis(0)));
        table.add("GatherElements axis", call -> call.input(0).gather(alongAxis(call)));
        table.add(
                "GatherND batch_dims", call -> call.input(0).gather(coordinates(call, call.integer("batch_dims", 0))));
        table.add("ScatterElements axis reduction=none|add", call -> scatter(call, alongAxis(call)));
        table.add("ScatterND reduction=none|add", call -> scatter(call, coordinates(call, 0)));
        table.add("NonZero", call -> {
            call.waits();
            NDArray x = call.input(0);
            return x.ndim() == 0
                    ? call.scope().zeros(DType.INT64, 0, x.countNonzero().toLong())
                    : call.scope().stack(0, x.nonzero().toArray(new NDArray[0]));
        });
        table.add("Compress axis", call -> {
            call.waits();
            NDArray x = call.node().attribute("axis").isPresent()
                    ? call.input(0)
                    : call.input(0).reshape(-1);
            return x.take(call.input(1).nonzero().get(0), call.axis(0));
        });
        table.add("OneHot axis", call -> {
            NDArray labels = call.input(0).astype(DType.INT64);
            long depth = call.longs(1)[0];
            int axis = Math.floorMod(call.integer("axis", -1), labels.ndim() + 1);
            NDArray isHot = labels.less(0)
                    .where(labels.add(depth), labels)
                    .expandDims(axis)
                    .equal(Axes.along(call.scope().arange(depth), axis, labels.ndim() + 1));
            return isHot.where(call.input(2).slice(Index.at(1)), call.input(2).slice(Index.at(0)));
        });
    }

    private static NDArray[] alongAxis(Call call) {
        NDArray indices = call.input(1);
        return IntStream.range(0, indices.ndim())
                .mapToObj(axis -> axis == call.axis(0) ? indices : counting(indices, axis, indices.ndim()))
                .toArray(NDArray[]::new);
    }

    private static NDArray[] coordinates(Call call, int batchAxes) {
        NDArray indices = call.input(1);
        return Stream.concat(
                        IntStream.range(0, batchAxes).mapToObj(axis -> counting(indices, axis, indices.ndim() - 1)),
                        indices.unstack(-1).stream())
                .toArray(NDArray[]::new);
    }

    private static NDArray counting(NDArray indices, int axis, int rank) {
        return Axes.along(indices.scope().arange(Axes.length(indices, axis)), axis, rank);
    }

    private static NDArray scatter(Call call, NDArray[] indices) {
        NDArray result = call.input(0).copy();
        return call.node().text("reduction", "none").equals("add")
                ? result.scatterAdd(call.input(2), indices)
                : result.scatter(call.input(2), indices);
    }
}
