package io.warpbay.cudnn;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.dnn.Activation;
import io.warpbay.dnn.Pooling;
import io.warpbay.internal.array.BackendArray;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.dnn.Images;
import io.warpbay.internal.dnn.Window;
import java.util.List;
import java.util.stream.LongStream;

/** All that decides a plan. */
public sealed interface Problem {
    /** Returns the arrays, in the order that each kind states. */
    List<Tensor> tensors();

    /** An aligned array, with an image's channels on its second axis. */
    record Tensor(DType type, List<Long> shape, List<Long> strides) {
        /** Describes a row-major array with its axes in some order, or else as they are. */
        static Tensor of(NDArray array, int... order) {
            Layout packed = Layout.of(array.shape());
            return of(array, order.length == 0 ? packed : packed.select(order));
        }

        /** Describes row-major images. */
        static List<Tensor> ofAll(Images images, List<NDArray> arrays) {
            return arrays.stream().map(array -> of(array, images.order())).toList();
        }

        /** Describes an array with its own strides. */
        static Tensor asItLies(NDArray array) {
            return of(array, BackendArray.of(array).layout());
        }

        private static Tensor of(NDArray array, Layout layout) {
            return new Tensor(
                    array.dtype(),
                    LongStream.of(layout.shape()).boxed().toList(),
                    LongStream.of(layout.strides()).boxed().toList());
        }
    }

    /** On x, w and y, of which {@code result} says which is computed from the others. */
    record Convolve(List<Tensor> tensors, int result, Window window, boolean tf32) implements Problem {}

    /** On x and y; or backward, on x, y, dy and dx. */
    record Pool(List<Tensor> tensors, Pooling.Kind kind, Window window) implements Problem {}

    /** On x, scale, bias, y, mean and inverse deviation, with epsilon as a scalar. */
    record Normalize(List<Tensor> tensors) implements Problem {}

    /** On x, scale, mean, inverse deviation, dy, dx, dscale and dbias. */
    record NormalizeBackward(List<Tensor> tensors) implements Problem {}

    /** On x and y; or backward, on x, dy and dx. */
    record Activate(List<Tensor> tensors, Activation function) implements Problem {}

    /**
     * On q, the transposed k, v, the result, each row's log-sum and perhaps a bias; with the scale and, if causal, a
     * masked score as scalars.
     */
    record Attend(List<Tensor> tensors, boolean causal) implements Problem {}
}
