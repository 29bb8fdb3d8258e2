package io.warpbay.cudnn;

import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.dnn.Channels;
import io.warpbay.dnn.Dnn;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.dnn.Images;
import io.warpbay.internal.math.Temporaries;
import io.warpbay.internal.math.Types;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Batch normalisation of one batch. cuDNN's engines take the channels in eights, so others are padded. */
final class BatchNorms {
    private static final int CHANNEL_STEP = 8;

    private final Runner runner;
    private final NDArray x;
    private final Images images;
    private final long channels;
    private final long[] padded;
    private final long[] perChannel;

    BatchNorms(Runner runner, Channels where, NDArray x) {
        this.runner = runner;
        this.x = x;
        Types.commonReal("batchNorm", x);
        images = Images.of(where, x.shape());
        long[] shape = images.toChannelsFirst(x.shape());
        channels = shape[1];
        shape[1] += Math.floorMod(-channels, CHANNEL_STEP);
        padded = images.fromChannelsFirst(shape);
        perChannel = images.fromChannelsFirst(IntStream.range(0, shape.length)
                .mapToLong(axis -> axis == 1 ? shape[1] : 1)
                .toArray());
    }

    Dnn.Normalized train(NDArray scale, NDArray bias, double epsilon) {
        try (Temporaries temps = Temporaries.on(x, scale, bias)) {
            List<NDArray> outputs = List.of(
                    temps.scratch(x.dtype(), padded), statistic(temps, Double.NaN), statistic(temps, Double.NaN));
            run(
                    Problem.Normalize::new,
                    List.of(padded(temps, x), parameter(temps, "scale", scale), parameter(temps, "bias", bias)),
                    outputs,
                    (float) epsilon);
            return new Dnn.Normalized(
                    keepImages(temps, outputs.get(0)),
                    keepVector(temps, outputs.get(1)),
                    keepVector(temps, outputs.get(2)));
        }
    }

    Dnn.NormGradients backward(NDArray scale, Dnn.Normalized forward, NDArray dy) {
        Types.commonReal("batchNorm", x, dy);
        Images.checkShape("dy", dy, x.shape());
        try (Temporaries temps = Temporaries.on(x, scale, dy, forward.mean(), forward.inverseDeviation())) {
            List<NDArray> outputs = List.of(temps.scratch(x.dtype(), padded), statistic(temps, 0), statistic(temps, 0));
            run(
                    Problem.NormalizeBackward::new,
                    List.of(
                            padded(temps, x),
                            parameter(temps, "scale", scale),
                            parameter(temps, "mean", forward.mean()),
                            parameter(temps, "inverseDeviation", forward.inverseDeviation()),
                            padded(temps, dy)),
                    outputs);
            return new Dnn.NormGradients(
                    keepImages(temps, outputs.get(0)),
                    keepVector(temps, outputs.get(1)),
                    keepVector(temps, outputs.get(2)));
        }
    }

    private void run(
            Function<List<Problem.Tensor>, Problem> kind,
            List<NDArray> inputs,
            List<NDArray> outputs,
            float... scalars) {
        List<NDArray> arrays = Stream.concat(inputs.stream(), outputs.stream()).toList();
        if (x.size() > 0) {
            runner.run(
                    "batch normalisation", kind.apply(Problem.Tensor.ofAll(images, arrays)), arrays, outputs, scalars);
        }
    }

    private NDArray padded(Temporaries temps, NDArray array) {
        return temps.dense(temps.resized(array, padded));
    }

    private NDArray vector(Temporaries temps, String name, NDArray values) {
        Images.checkShape(name, values, channels);
        return temps.borrow(values, Types.precise(x.dtype()));
    }

    private NDArray parameter(Temporaries temps, String name, NDArray values) {
        return temps.dense(temps.resized(
                        vector(temps, name, values), Layout.of(perChannel).size()))
                .reshape(perChannel);
    }

    private NDArray statistic(Temporaries temps, double ifEmpty) {
        return temps.scope().full(Types.precise(x.dtype()), perChannel, ifEmpty);
    }

    private NDArray keepImages(Temporaries temps, NDArray result) {
        return temps.keep(temps.resized(result, x.shape()));
    }

    private NDArray keepVector(Temporaries temps, NDArray result) {
        return temps.keep(result.reshape(result.size()).slice(Index.to(channels)));
    }
}
