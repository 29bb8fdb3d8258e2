package io.warpbay.models.onnx.ops;

import static io.warpbay.models.onnx.call.Call.inType;

import io.warpbay.array.NDArray;
import io.warpbay.models.onnx.call.Axes;
import io.warpbay.models.onnx.call.Call;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The operators that normalise. They compute in at least single precision. */
final class Normalization {
    private Normalization() {}

    static void addTo(Operators table) {
        table.family("Normalisation");
        table.addSeveral("LayerNormalization axis epsilon stash_type=1", call -> {
            NDArray x = call.precise(0);
            int[] axes = Axes.range(call.axis(-1), x.ndim());
            NDArray y = byRows(x, call.axis(-1), rows -> rows.layerNorm(epsilon(call)))
                    .multiply(call.input(1));
            y = inType(call.has(2) ? y.add(call.input(2)) : y, call.input(0).dtype());
            return call.node().outputs().size() == 1
                    ? List.of(y)
                    : Stream.concat(
                                    Stream.of(y),
                                    Stream.of(
                                                    x.keepDims(NDArray::mean, axes),
                                                    x.keepDims(NDArray::var, axes)
                                                            .add(epsilon(call))
                                                            .sqrt()
                                                            .reciprocal())
                                            .map(each -> each.astype(call.single())))
                            .toList();
        });
        table.add(
                "RMSNormalization axis epsilon stash_type=1",
                call -> inType(
                        byRows(call.precise(0), call.axis(-1), rows -> rows.rmsNorm(epsilon(call)))
                                .multiply(call.input(1)),
                        call.input(1).dtype()));
        table.addInType(
                "InstanceNormalization epsilon",
                call -> affine(call, byRows(call.precise(0), 2, rows -> rows.layerNorm(epsilon(call)))));
        table.addInType("GroupNormalization epsilon num_groups stash_type=1", call -> {
            NDArray x = call.precise(0);
            return affine(
                    call,
                    x.reshape(
                                    Axes.length(x, 0),
                                    call.integer("num_groups", 1),
                                    Axes.size(x, 1, x.ndim()) / call.integer("num_groups", 1))
                            .layerNorm(epsilon(call))
                            .reshape(x.shape()));
        });
        table.addInType(
                "BatchNormalization epsilon momentum training_mode=0",
                call -> affine(
                        call,
                        call.precise(0)
                                .subtract(perChannel(call, 3))
                                .multiply(perChannel(call, 4)
                                        .add(epsilon(call))
                                        .sqrt()
                                        .reciprocal())));
        table.addInType("MeanVarianceNormalization axes", call -> {
            NDArray x = call.precise(0);
            int[] axes = call.node().attribute("axes").isPresent()
                    ? Axes.of(call.longs("axes", 0, 0), x.ndim())
                    : new int[] {0, 2, 3};
            return x.subtract(x.keepDims(NDArray::mean, axes))
                    .divide(x.keepDims(NDArray::std, axes).add(1e-9));
        });
        table.addInType("LpNormalization axis p", call -> {
            NDArray norms = call.precise(0)
                    .vectorNorm(call.integer("p", 2), call.axis(-1))
                    .expandDims(call.axis(-1));
            return norms.equal(0).where(0, call.precise(0).divide(norms));
        });
        table.addInType("LRN alpha beta bias size", call -> {
            NDArray x = call.precise(0);
            long size = call.integer("size", 1);
            long[] before = new long[x.ndim()];
            long[] after = new long[x.ndim()];
            before[1] = (size - 1) / 2;
            after[1] = size / 2;
            NDArray mean =
                    x.square().pad(before, after, 0).slidingWindowView(size, 1).mean(-1);
            return x.divide(mean.multiply(call.node().real("alpha", 1e-4))
                    .add(call.node().real("bias", 1))
                    .pow(call.node().real("beta", 0.75)));
        });
    }

    private static double epsilon(Call call) {
        return call.node().real("epsilon", 1e-5);
    }

    /** Applies a function of the last axis to all from one on. */
    private static NDArray byRows(NDArray x, int axis, UnaryOperator<NDArray> function) {
        return function.apply(x.reshape(Axes.joined(Arrays.copyOf(x.shape(), axis), Axes.size(x, axis, x.ndim()))))
                .reshape(x.shape());
    }

    private static NDArray affine(Call call, NDArray normal) {
        return normal.multiply(perChannel(call, 1)).add(perChannel(call, 2));
    }

    /** Before opset 21, a group's channels have one value together. */
    private static NDArray perChannel(Call call, int input) {
        NDArray values = call.precise(input);
        long channels = Axes.length(call.input(0), 1);
        return Axes.along(
                values.size() == channels ? values : values.repeat(channels / values.size(), 0),
                1,
                call.input(0).ndim());
    }
}
