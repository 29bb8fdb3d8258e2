package io.warpbay.cpu.services;

import io.warpbay.array.AttentionOptions;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.dnn.Activation;
import io.warpbay.dnn.Channels;
import io.warpbay.dnn.Convolution;
import io.warpbay.dnn.Dnn;
import io.warpbay.dnn.Pooling;
import io.warpbay.internal.dnn.Definitions;
import io.warpbay.internal.dnn.Images;
import io.warpbay.internal.dnn.LayerChecks;
import io.warpbay.internal.dnn.Window;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Temporaries;
import io.warpbay.internal.math.Types;
import java.util.List;
import java.util.stream.Stream;

/** {@link Dnn} by its definitions. */
public final class CpuDnn implements Dnn {
    @Override
    public NDArray convolve(NDArray x, NDArray weights, Convolution convolution) {
        return new PatchProducts(convolution, x.shape(), weights.shape()).forward(x, weights);
    }

    @Override
    public NDArray convolveBackwardData(long[] shape, NDArray weights, NDArray dy, Convolution convolution) {
        return new PatchProducts(convolution, shape, weights.shape()).backwardData(weights, dy);
    }

    @Override
    public NDArray convolveBackwardWeights(NDArray x, long[] shape, NDArray dy, Convolution convolution) {
        return new PatchProducts(convolution, x.shape(), shape).backwardWeights(x, dy);
    }

    @Override
    public NDArray pool(NDArray x, Pooling pooling) {
        return pool(pooling, x);
    }

    @Override
    public NDArray poolBackward(NDArray x, NDArray dy, Pooling pooling) {
        return pool(pooling, x, dy);
    }

    @Override
    public Normalized batchNorm(NDArray x, NDArray scale, NDArray bias, double epsilon, Channels channels) {
        Types.commonReal("batchNorm", x);
        Images images = Images.of(channels, x.shape());
        try (Temporaries temps = Temporaries.on(x, scale, bias)) {
            NDArray factor = images.perChannel(temps, "scale", scale, x);
            List<NDArray> arrays = List.of(
                    temps.borrow(x),
                    factor,
                    images.perChannel(temps, "bias", bias, x),
                    temps.borrow(x).zerosLike(),
                    factor.zerosLike(),
                    factor.zerosLike());
            Definitions.normalize(arrays, epsilon);
            return new Normalized(
                    temps.keep(arrays.get(3)), keepVector(temps, arrays.get(4)), keepVector(temps, arrays.get(5)));
        }
    }

    @Override
    public NDArray batchNorm(
            NDArray x, NDArray scale, NDArray bias, NDArray mean, NDArray variance, double epsilon, Channels channels) {
        return Definitions.batchNorm(x, scale, bias, mean, variance, epsilon, channels);
    }

    @Override
    public NormGradients batchNormBackward(
            NDArray x, NDArray scale, Normalized forward, NDArray dy, Channels channels) {
        Types.commonReal("batchNorm", x, dy);
        Images images = Images.of(channels, x.shape());
        Images.checkShape("dy", dy, x.shape());
        try (Temporaries temps = Temporaries.on(x, scale, dy, forward.mean(), forward.inverseDeviation())) {
            NDArray factor = images.perChannel(temps, "scale", scale, x);
            List<NDArray> arrays = List.of(
                    temps.borrow(x),
                    factor,
                    images.perChannel(temps, "mean", forward.mean(), x),
                    images.perChannel(temps, "inverseDeviation", forward.inverseDeviation(), x),
                    temps.borrow(dy),
                    temps.borrow(x).zerosLike(),
                    factor.zerosLike(),
                    factor.zerosLike());
            Definitions.normalizeBackward(arrays);
            return new NormGradients(
                    temps.keep(arrays.get(5)), keepVector(temps, arrays.get(6)), keepVector(temps, arrays.get(7)));
        }
    }

    @Override
    public NDArray softmax(NDArray x, int axis) {
        Types.commonReal("softmax", x);
        return x.softmax(axis);
    }

    @Override
    public NDArray softmaxBackward(NDArray y, NDArray dy, int axis) {
        return LayerChecks.ofOneShape(
                "softmax",
                temps -> {
                    NDArray chances = temps.borrow(y, Types.precise(y.dtype()));
                    return chances.multiply(dy.subtract(chances.multiply(dy).keepDims(NDArray::sum, axis)))
                            .astype(y.dtype());
                },
                y,
                dy);
    }

    @Override
    public NDArray activate(NDArray x, Activation function) {
        return activate(function, x);
    }

    @Override
    public NDArray activateBackward(NDArray x, NDArray dy, Activation function) {
        return activate(function, x, dy);
    }

    @Override
    public NDArray attention(NDArray q, NDArray k, NDArray v, boolean causal) {
        LayerChecks.checkAttention(q, k, v);
        return q.attention(k, v, causal ? AttentionOptions.DEFAULT.withCausalMask() : AttentionOptions.DEFAULT);
    }

    @Override
    public Dnn withTf32() {
        return this;
    }

    private static NDArray activate(Activation function, NDArray... operands) {
        return LayerChecks.ofOneShape(
                "An activation",
                temps -> {
                    NDArray result = temps.borrow(operands[0]).zerosLike();
                    Definitions.activate(
                            function,
                            Stream.concat(Stream.of(operands).map(temps::borrow), Stream.of(result))
                                    .toList());
                    return result;
                },
                operands);
    }

    /** Takes x, or backward x and dy. */
    private static NDArray pool(Pooling pooling, NDArray... operands) {
        DType type = Types.commonReal("Pooling", operands);
        Images images = Images.of(pooling.channels(), operands[0].shape());
        Window window = Window.of(pooling, images.rank() - 2);
        try (Temporaries temps = Temporaries.on(operands[0], operands)) {
            NDArray x = temps.borrow(operands[0]).permuteDims(images.order());
            NDArray result = temps.scratch(type, window.positions(x.shape(), Axes.length(x, 1)));
            Definitions.pool(pooling.kind(), window, List.of(x, result));
            if (operands.length == 2) {
                NDArray y = result;
                Images.checkShape("dy", operands[1], images.fromChannelsFirst(y.shape()));
                result = x.zerosLike();
                Definitions.pool(
                        pooling.kind(),
                        window,
                        List.of(x, y, temps.borrow(operands[1]).permuteDims(images.order()), result));
            }
            return temps.keep(result.permuteDims(Axes.inverse(images.order())));
        }
    }

    private static NDArray keepVector(Temporaries temps, NDArray perChannel) {
        return temps.keep(perChannel.reshape(perChannel.size()));
    }
}
