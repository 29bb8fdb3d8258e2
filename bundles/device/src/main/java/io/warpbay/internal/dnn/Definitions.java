package io.warpbay.internal.dnn;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.dnn.Activation;
import io.warpbay.dnn.Channels;
import io.warpbay.dnn.Dnn;
import io.warpbay.dnn.Pooling;
import io.warpbay.internal.math.Temporaries;
import io.warpbay.internal.math.Types;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The layers in array operations: for the CPU, and for the GPUs on which cuDNN has no engine, which are activations
 * before capability 7.0, and perhaps pooling before 7.5 and batch normalisation before 8.0. One that takes a list of
 * temporaries writes the outputs among them.
 */
public final class Definitions {
    private Definitions() {}

    /** Takes x and y; or backward, x, dy and dx. */
    public static void activate(Activation function, List<NDArray> arrays) {
        NDArray x = precise(arrays.get(0));
        NDArray sigmoid = x.expit();
        boolean forward = arrays.size() == 2;
        NDArray value = switch (function) {
            case RELU -> forward ? x.maximum(0) : x.greater(0).astype(x.dtype());
            case SIGMOID -> forward ? sigmoid : sigmoid.subtract(sigmoid.square());
            case TANH -> forward ? x.tanh() : x.tanh().square().negative().add(1);
            case ELU ->
                forward ? x.greater(0).where(x, x.expm1()) : x.minimum(0).exp();
            case SILU ->
                forward
                        ? x.multiply(sigmoid)
                        : sigmoid.multiply(x.subtract(x.multiply(sigmoid)).add(1));
            case GELU ->
                forward
                        ? x.gelu()
                        : x.ndtr()
                                .add(x.square().multiply(-0.5).exp().multiply(x).divide(Math.sqrt(2 * Math.PI)));
        };
        arrays.get(arrays.size() - 1).assign(forward ? value : value.multiply(arrays.get(1)));
    }

    /** Takes x and y; or backward, x, y, dy and dx. Of equal maxima in a window, the first gets the gradient. */
    public static void pool(Pooling.Kind kind, Window window, List<NDArray> arrays) {
        NDArray x = precise(arrays.get(0));
        NDArray y = arrays.get(1);
        boolean max = kind == Pooling.Kind.MAX;
        NDArray padded = x.scope()
                .full(x.dtype(), window.padded(x.shape()), max ? Double.NEGATIVE_INFINITY : 0)
                .eval();
        padded.slice(window.interior(x.shape())).assign(x);
        List<Index[]> taps = window.taps(y.shape());
        if (arrays.size() == 2) {
            Stream<NDArray> values = taps.stream().map(padded::slice);
            y.assign(
                    max
                            ? values.reduce(NDArray::maximum).orElseThrow()
                            : values.reduce(NDArray::add).orElseThrow().divide(taps.size()));
            return;
        }
        NDArray gradient = x.scope().zeros(x.dtype(), padded.shape()).eval();
        NDArray left = max ? arrays.get(2) : precise(arrays.get(2)).divide(taps.size());
        for (Index[] tap : taps) {
            NDArray share = left;
            if (max) {
                NDArray isMaximum =
                        padded.slice(tap).equal(y).logicalOr(padded.slice(tap).isnan());
                share = isMaximum.where(left, 0);
                left = isMaximum.logicalNot().where(left, 0);
            }
            gradient.slice(tap).assign(gradient.slice(tap).add(share));
        }
        arrays.get(3).assign(gradient.slice(window.interior(x.shape())));
    }

    /** Implements the form of {@link Dnn#batchNorm} for inference, which thus fuses with what follows. */
    public static NDArray batchNorm(
            NDArray x, NDArray scale, NDArray bias, NDArray mean, NDArray variance, double epsilon, Channels channels) {
        Types.commonReal("batchNorm", x);
        Images images = Images.of(channels, x.shape());
        try (Temporaries temps = Temporaries.on(x, scale, bias, mean, variance)) {
            NDArray factor = images.perChannel(temps, "scale", scale, x)
                    .divide(images.perChannel(temps, "variance", variance, x)
                            .add(epsilon)
                            .sqrt());
            return temps.keep(temps.borrow(x)
                    .subtract(images.perChannel(temps, "mean", mean, x))
                    .multiply(factor)
                    .add(images.perChannel(temps, "bias", bias, x))
                    .astype(x.dtype()));
        }
    }

    /** Takes x, scale, bias, y, mean and inverse deviation. */
    public static void normalize(List<NDArray> arrays, double epsilon) {
        NDArray x = precise(arrays.get(0));
        NDArray scale = arrays.get(1);
        NDArray mean = arrays.get(4).assign(x.mean(pooledAxes(scale)).reshape(scale.shape()));
        NDArray inverse = arrays.get(5)
                .assign(x.var(pooledAxes(scale))
                        .add(epsilon)
                        .sqrt()
                        .reciprocal()
                        .reshape(scale.shape()));
        arrays.get(3).assign(x.subtract(mean).multiply(inverse).multiply(scale).add(arrays.get(2)));
    }

    /** Takes x, scale, mean, inverse deviation, dy, dx, dscale and dbias. */
    public static void normalizeBackward(List<NDArray> arrays) {
        NDArray scale = arrays.get(1);
        NDArray inverse = arrays.get(3);
        NDArray normal = precise(arrays.get(0)).subtract(arrays.get(2)).multiply(inverse);
        NDArray dy = precise(arrays.get(4));
        NDArray dscale =
                arrays.get(6).assign(dy.multiply(normal).sum(pooledAxes(scale)).reshape(scale.shape()));
        NDArray dbias = arrays.get(7).assign(dy.sum(pooledAxes(scale)).reshape(scale.shape()));
        long count = dy.size() / Math.max(1, scale.size());
        arrays.get(5)
                .assign(dy.subtract(normal.multiply(dscale).add(dbias).divide(count))
                        .multiply(scale)
                        .multiply(inverse));
    }

    private static int[] pooledAxes(NDArray perChannel) {
        return IntStream.range(0, perChannel.ndim())
                .filter(axis -> perChannel.shape()[axis] == 1)
                .toArray();
    }

    private static NDArray precise(NDArray array) {
        DType type = Types.precise(array.dtype());
        return type == array.dtype() ? array : array.astype(type);
    }
}
