package io.warpbay.cudnn;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.dnn.Activation;
import io.warpbay.dnn.Channels;
import io.warpbay.dnn.Convolution;
import io.warpbay.dnn.Dnn;
import io.warpbay.dnn.Pooling;
import io.warpbay.internal.array.FusedAttention;
import io.warpbay.internal.dnn.ConvolutionShapes;
import io.warpbay.internal.dnn.ConvolutionShapes.Role;
import io.warpbay.internal.dnn.Definitions;
import io.warpbay.internal.dnn.LayerChecks;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Hands each job to the class that knows its shapes. */
record DnnService(Runner runner, boolean tf32) implements Dnn, FusedAttention {
    private static final int ROW = 128;

    @Override
    public NDArray convolve(NDArray x, NDArray weights, Convolution convolution) {
        return new Convolutions(runner, new ConvolutionShapes(convolution, x.shape(), weights.shape()), tf32)
                .compute(Role.RESULT, x, weights);
    }

    @Override
    public NDArray convolveBackwardData(long[] shape, NDArray weights, NDArray dy, Convolution convolution) {
        return new Convolutions(runner, new ConvolutionShapes(convolution, shape, weights.shape()), tf32)
                .compute(Role.IMAGES, weights, dy);
    }

    @Override
    public NDArray convolveBackwardWeights(NDArray x, long[] shape, NDArray dy, Convolution convolution) {
        return new Convolutions(runner, new ConvolutionShapes(convolution, x.shape(), shape), tf32)
                .compute(Role.WEIGHTS, x, dy);
    }

    @Override
    public NDArray pool(NDArray x, Pooling pooling) {
        return new Pools(runner, pooling, x.shape()).forward(x);
    }

    @Override
    public NDArray poolBackward(NDArray x, NDArray dy, Pooling pooling) {
        return new Pools(runner, pooling, x.shape()).backward(x, dy);
    }

    @Override
    public Normalized batchNorm(NDArray x, NDArray scale, NDArray bias, double epsilon, Channels channels) {
        return new BatchNorms(runner, channels, x).train(scale, bias, epsilon);
    }

    @Override
    public NDArray batchNorm(
            NDArray x, NDArray scale, NDArray bias, NDArray mean, NDArray variance, double epsilon, Channels channels) {
        return Definitions.batchNorm(x, scale, bias, mean, variance, epsilon, channels);
    }

    @Override
    public NormGradients batchNormBackward(
            NDArray x, NDArray scale, Normalized forward, NDArray dy, Channels channels) {
        return new BatchNorms(runner, channels, x).backward(scale, forward, dy);
    }

    @Override
    public NDArray softmax(NDArray x, int axis) {
        return LayerChecks.ofOneShape("softmax", temps -> runner.softmax(temps, axis, List.of(x)), x);
    }

    @Override
    public NDArray softmaxBackward(NDArray y, NDArray dy, int axis) {
        return LayerChecks.ofOneShape("softmax", temps -> runner.softmax(temps, axis, List.of(y, dy)), y, dy);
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
        return new Attention(runner, causal, Optional.empty()).of(q, k, v);
    }

    @Override
    public Optional<NDArray> attend(
            NDArray q, NDArray k, NDArray v, double scale, boolean causal, Optional<NDArray> bias) {
        // The kernels find a row's greatest score before they scale it.
        return scale > 0 ? new Attention(runner, causal, bias).fused(q, k, v, scale) : Optional.empty();
    }

    @Override
    public Dnn withTf32() {
        return new DnnService(runner, true);
    }

    /**
     * Its engine for element-wise work wants a stack of matrices with short rows, so what fills no row goes by itself.
     */
    private NDArray activate(Activation function, NDArray... operands) {
        return LayerChecks.ofOneShape(
                "An activation",
                temps -> {
                    long size = operands[0].size();
                    NDArray result = temps.scratch(operands[0].dtype(), size);
                    List<NDArray> flat = Stream.concat(
                                    Stream.of(operands)
                                            .map(operand -> temps.dense(operand).reshape(size)),
                                    Stream.of(result))
                            .toList();
                    for (Index part : List.of(Index.to(size - size % ROW), Index.from(size - size % ROW))) {
                        long length = Math.min(ROW, result.slice(part).size());
                        if (length > 0) {
                            List<NDArray> arrays = flat.stream()
                                    .map(array -> array.slice(part).reshape(1, -1, length))
                                    .toList();
                            runner.run(
                                    "an activation",
                                    new Problem.Activate(
                                            arrays.stream()
                                                    .map(Problem.Tensor::of)
                                                    .toList(),
                                            requireNonNull(function)),
                                    arrays,
                                    arrays.subList(operands.length, arrays.size()));
                        }
                    }
                    return result.reshape(operands[0].shape());
                },
                operands);
    }
}
