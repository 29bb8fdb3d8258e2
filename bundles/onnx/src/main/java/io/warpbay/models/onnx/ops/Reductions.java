package io.warpbay.models.onnx.ops;

import static io.warpbay.models.onnx.call.Call.inType;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.SortingFunctions;
import io.warpbay.array.StatisticalFunctions;
import io.warpbay.models.onnx.call.Axes;
import io.warpbay.models.onnx.call.Call;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Reductions, running totals and losses. */
final class Reductions {
    private Reductions() {}

    static void addTo(Operators table) {
        table.family("Reductions");
        add(table, "ReduceSum", NDArray::sum);
        add(table, "ReduceMean", NDArray::mean);
        add(table, "ReduceProd", NDArray::prod);
        add(table, "ReduceMax", (x, axes) -> x.size() == 0 ? beyond(x, axes, Double.NEGATIVE_INFINITY) : x.max(axes));
        add(table, "ReduceMin", (x, axes) -> x.size() == 0 ? beyond(x, axes, Double.POSITIVE_INFINITY) : x.min(axes));
        add(table, "ReduceL1", (x, axes) -> x.abs().sum(axes));
        add(table, "ReduceL2", (x, axes) -> x.vectorNorm(2, axes));
        add(table, "ReduceSumSquare", (x, axes) -> x.square().sum(axes));
        add(table, "ReduceLogSum", (x, axes) -> x.sum(axes).log());
        add(table, "ReduceLogSumExp", NDArray::logsumexp);
        table.add("ArgMax axis keepdims select_last_index", call -> position(call, NDArray::argmax));
        table.add("ArgMin axis keepdims select_last_index", call -> position(call, NDArray::argmin));
        table.addInType("CumSum exclusive reverse", call -> running(call, (x, axis) -> x.cumulativeSum(axis, true)));
        table.addInType("CumProd exclusive reverse", call -> running(call, (x, axis) -> x.cumulativeProd(axis, true)));
        table.addSeveral("TopK axis largest sorted", call -> {
            NDArray x = call.input(0);
            int axis = call.axis(-1);
            NDArray places = call.flag("largest", true)
                    ? x.topK(call.longs(1)[0], axis).indices()
                    : Axes.cut(x.argsort(axis, SortingFunctions.Order.ASCENDING), axis, Index.to(call.longs(1)[0]));
            return List.of(x.takeAlongAxis(places, axis), places);
        });
        table.addInType(
                "NegativeLogLikelihoodLoss ignore_index reduction=none|sum|mean", call -> loss(call, call.precise(0)));
        table.addSeveral("SoftmaxCrossEntropyLoss ignore_index reduction=none|sum|mean", call -> {
            NDArray logarithms = call.input(0).logSoftmax(1);
            return List.of(inType(loss(call, logarithms), logarithms.dtype()), logarithms);
        });
    }

    private static void add(Operators table, String name, StatisticalFunctions.Reducer reduction) {
        table.addInType(name + " axes keepdims noop_with_empty_axes", call -> {
            NDArray x = call.precise(0);
            int[] axes = Axes.of(call.longs(1, "axes"), x.ndim());
            if (axes.length == 0 && call.flag("noop_with_empty_axes", false)) {
                return reduction.reduce(x.expandDims(0), new int[] {0});
            }
            return call.flag("keepdims", true) ? x.keepDims(reduction, axes) : reduction.reduce(x, axes);
        });
    }

    private static NDArray beyond(NDArray empty, int[] axes, double end) {
        return empty.scope()
                .full(empty.dtype(), empty.sum(axes).shape(), empty.dtype() == DType.BOOL ? Math.max(0, end) : end);
    }

    private static NDArray position(Call call, StatisticalFunctions.Reducer reduction) {
        NDArray x = call.input(0);
        int[] axis = {call.axis(0)};
        NDArray found = call.flag("select_last_index", false)
                ? reduction.reduce(x.flip(axis), axis).rsubtract(Axes.length(x, axis[0]) - 1)
                : reduction.reduce(x, axis);
        return call.flag("keepdims", true) ? found.expandDims(axis[0]) : found;
    }

    private static NDArray running(Call call, BiFunction<NDArray, Integer, NDArray> withInitial) {
        int axis = (int) call.longs(1)[0];
        UnaryOperator<NDArray> directed = x -> call.flag("reverse", false) ? x.flip(axis) : x;
        return directed.apply(Axes.cut(
                withInitial.apply(directed.apply(call.input(0)), axis),
                axis,
                call.flag("exclusive", false) ? Index.to(-1) : Index.from(1)));
    }

    private static NDArray loss(Call call, NDArray logarithms) {
        NDArray counts = call.input(1).notEqual(call.node().integer("ignore_index", Long.MIN_VALUE));
        NDArray labels = counts.where(call.input(1), 0);
        NDArray weights =
                call.has(2) ? counts.where(call.precise(2).take(labels, 0), 0) : counts.astype(logarithms.dtype());
        NDArray losses = counts.where(
                logarithms
                        .takeAlongAxis(labels.expandDims(1), 1)
                        .squeeze(1)
                        .multiply(weights)
                        .negative(),
                0);
        return switch (call.node().text("reduction", "mean")) {
            case "none" -> losses;
            case "sum" -> losses.sum();
            default -> losses.sum().divide(weights.sum());
        };
    }
}
