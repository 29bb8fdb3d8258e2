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
import io.warpbay.internal.math.Temporaries;
import io.warpbay.internal.math.Types;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Hands each job to the class that knows its shapes. */
record DnnService(Runner runner, boolean tf32) implements Dnn, FusedAttention {
    private static final int ROW = 128;

    @Override
    public NDArray convolve(NDArray x, NDArray weights, Convolution convolution) {
        return new Convolutions(runner, convolution, tf32, x.shape(), weights.shape()).forward(x, weights);
    }

    @Override
    public NDArray convolveBackwardData(long[] shape, NDArray weights, NDArray dy, Convolution convolution) {
        return new Convolutions(runner, convolution, tf32, shape, weights.shape()).backwardData(weights, dy);
    }

    @Override
    public NDArray convolveBackwardWeights(NDArray x, long[] shape, NDArray dy, Convolution convolution) {
        return new Convolutions(runner, convolution, tf32, x.shape(), shape).backwardWeights(x, dy);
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
        return new BatchNorms(runner, channels, x).infer(scale, bias, mean, variance, epsilon);
    }

    @Override
    public NormGradients batchNormBackward(
            NDArray x, NDArray scale, Normalized forward, NDArray dy, Channels channels) {
        return new BatchNorms(runner, channels, x).backward(scale, forward, dy);
    }

    @Override
    public NDArray softmax(NDArray x, int axis) {
        return ofOneShape("softmax", temps -> runner.softmax(temps, axis, List.of(x)), x);
    }

    @Override
    public NDArray softmaxBackward(NDArray y, NDArray dy, int axis) {
        return ofOneShape("softmax", temps -> runner.softmax(temps, axis, List.of(y, dy)), y, dy);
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
        return new Attention(runner, causal).of(q, k, v);
    }

    @Override
    public Optional<NDArray> attend(NDArray q, NDArray k, NDArray v, double scale) {
        // The kernels find a row's greatest score before they scale it.
        return scale > 0 ? new Attention(runner, false).fused(q, k, v, scale) : Optional.empty();
    }

    @Override
    public Dnn withTf32() {
        return new DnnService(runner, true);
    }

    /**
     * Its engine for element-wise work wants a stack of matrices with short rows, so what fills no row goes by itself.
     */
    private NDArray activate(Activation function, NDArray... operands) {
        return ofOneShape(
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

    private static NDArray ofOneShape(String name, Function<Temporaries, NDArray> job, NDArray... operands) {
        Types.commonReal(name, operands);
        Images.checkShape("dy", operands[operands.length - 1], operands[0].shape());
        try (Temporaries temps = Temporaries.on(operands[0], operands)) {
            return temps.keep(job.apply(temps));
        }
    }
}
