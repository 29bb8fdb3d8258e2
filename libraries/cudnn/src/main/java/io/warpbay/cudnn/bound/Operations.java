package io.warpbay.cudnn.bound;

import io.warpbay.array.DType;
import io.warpbay.cudnn.Problem;
import io.warpbay.dnn.Pooling;
import io.warpbay.internal.dnn.Window;
import org.bytedeco.cuda.global.cudnn;

/** Says each problem in the graph API's operations. */
record Operations(Graph graph) {
    /**
     * For each of x, w and y as the result: the operation, the attributes of those three, and those of the convolution,
     * alpha and beta.
     */
    private static final int[][] CONVOLUTIONS = {
        {
            cudnn.CUDNN_BACKEND_OPERATION_CONVOLUTION_BACKWARD_DATA_DESCRIPTOR,
            cudnn.CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_DX,
            cudnn.CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_W,
            cudnn.CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_DY,
            cudnn.CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_CONV_DESC,
            cudnn.CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_ALPHA,
            cudnn.CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_BETA
        },
        {
            cudnn.CUDNN_BACKEND_OPERATION_CONVOLUTION_BACKWARD_FILTER_DESCRIPTOR,
            cudnn.CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_X,
            cudnn.CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_DW,
            cudnn.CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_DY,
            cudnn.CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_CONV_DESC,
            cudnn.CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_ALPHA,
            cudnn.CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_BETA
        },
        {
            cudnn.CUDNN_BACKEND_OPERATION_CONVOLUTION_FORWARD_DESCRIPTOR,
            cudnn.CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_X,
            cudnn.CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_W,
            cudnn.CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_Y,
            cudnn.CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_CONV_DESC,
            cudnn.CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_ALPHA,
            cudnn.CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_BETA
        }
    };

    void add(Problem problem) {
        if (problem instanceof Problem.Convolve convolve) {
            convolve(convolve);
        } else if (problem instanceof Problem.Pool pool) {
            pool(pool);
        } else if (problem instanceof Problem.Activate activate) {
            activate(activate);
        } else if (problem instanceof Problem.Attend attend) {
            new AttentionGraph(graph, attend).add();
        } else if (problem instanceof Problem.Normalize) {
            normalize();
        } else {
            normalizeBackward();
        }
    }

    static Descriptor pointwise(Graph graph, int mode, int precision) {
        return graph.make(cudnn.CUDNN_BACKEND_POINTWISE_DESCRIPTOR)
                .set(cudnn.CUDNN_ATTR_POINTWISE_MODE, cudnn.CUDNN_TYPE_POINTWISE_MODE, mode)
                .set(cudnn.CUDNN_ATTR_POINTWISE_MATH_PREC, cudnn.CUDNN_TYPE_DATA_TYPE, precision);
    }

    private void convolve(Problem.Convolve problem) {
        Window window = problem.window();
        Descriptor convolution = graph.make(cudnn.CUDNN_BACKEND_CONVOLUTION_DESCRIPTOR)
                .set(cudnn.CUDNN_ATTR_CONVOLUTION_COMP_TYPE, cudnn.CUDNN_TYPE_DATA_TYPE, graph.precision())
                .set(
                        cudnn.CUDNN_ATTR_CONVOLUTION_CONV_MODE,
                        cudnn.CUDNN_TYPE_CONVOLUTION_MODE,
                        cudnn.CUDNN_CROSS_CORRELATION)
                .set(
                        cudnn.CUDNN_ATTR_CONVOLUTION_SPATIAL_DIMS,
                        cudnn.CUDNN_TYPE_INT64,
                        window.size().size())
                .set(cudnn.CUDNN_ATTR_CONVOLUTION_PRE_PADDINGS, window.padding())
                .set(cudnn.CUDNN_ATTR_CONVOLUTION_POST_PADDINGS, window.padding())
                .set(cudnn.CUDNN_ATTR_CONVOLUTION_DILATIONS, window.dilation())
                .set(cudnn.CUDNN_ATTR_CONVOLUTION_FILTER_STRIDES, window.stride())
                .finish();
        int[] names = CONVOLUTIONS[problem.result()];
        boolean precise = graph.type() == DType.FLOAT64;
        int scalar = precise ? cudnn.CUDNN_TYPE_DOUBLE : cudnn.CUDNN_TYPE_FLOAT;
        graph.operationOnAll(names[0], names[1], names[2], names[3])
                .set(names[4], convolution)
                .set(names[5], scalar, precise ? Double.doubleToLongBits(1) : Float.floatToIntBits(1))
                .set(names[6], scalar, 0);
    }

    @SuppressWarnings("deprecation") // the attribute that takes this value is not
    private void pool(Problem.Pool problem) {
        Window window = problem.window();
        boolean max = problem.kind() == Pooling.Kind.MAX;
        Descriptor resample = graph.make(cudnn.CUDNN_BACKEND_RESAMPLE_DESCRIPTOR)
                .set(
                        cudnn.CUDNN_ATTR_RESAMPLE_MODE,
                        cudnn.CUDNN_TYPE_RESAMPLE_MODE,
                        max ? cudnn.CUDNN_RESAMPLE_MAXPOOL : cudnn.CUDNN_RESAMPLE_AVGPOOL_INCLUDE_PADDING)
                .set(cudnn.CUDNN_ATTR_RESAMPLE_COMP_TYPE, cudnn.CUDNN_TYPE_DATA_TYPE, graph.precision())
                .set(
                        cudnn.CUDNN_ATTR_RESAMPLE_NAN_PROPAGATION,
                        cudnn.CUDNN_TYPE_NAN_PROPOGATION,
                        cudnn.CUDNN_PROPAGATE_NAN)
                .set(
                        cudnn.CUDNN_ATTR_RESAMPLE_PADDING_MODE,
                        cudnn.CUDNN_TYPE_PADDING_MODE,
                        max ? cudnn.CUDNN_NEG_INF_PAD : cudnn.CUDNN_ZERO_PAD)
                .set(
                        cudnn.CUDNN_ATTR_RESAMPLE_SPATIAL_DIMS,
                        cudnn.CUDNN_TYPE_INT64,
                        window.size().size())
                .set(cudnn.CUDNN_ATTR_RESAMPLE_WINDOW_DIMS, window.size())
                .set(cudnn.CUDNN_ATTR_RESAMPLE_STRIDES, window.stride())
                .set(cudnn.CUDNN_ATTR_RESAMPLE_PRE_PADDINGS, window.padding())
                .set(cudnn.CUDNN_ATTR_RESAMPLE_POST_PADDINGS, window.padding())
                .finish();
        if (problem.tensors().size() == 2) {
            graph.operationOnAll(
                            cudnn.CUDNN_BACKEND_OPERATION_RESAMPLE_FWD_DESCRIPTOR,
                            cudnn.CUDNN_ATTR_OPERATION_RESAMPLE_FWD_XDESC,
                            cudnn.CUDNN_ATTR_OPERATION_RESAMPLE_FWD_YDESC)
                    .set(cudnn.CUDNN_ATTR_OPERATION_RESAMPLE_FWD_DESC, resample);
        } else {
            graph.operationOnAll(
                            cudnn.CUDNN_BACKEND_OPERATION_RESAMPLE_BWD_DESCRIPTOR,
                            cudnn.CUDNN_ATTR_OPERATION_RESAMPLE_BWD_XDESC,
                            cudnn.CUDNN_ATTR_OPERATION_RESAMPLE_BWD_YDESC,
                            cudnn.CUDNN_ATTR_OPERATION_RESAMPLE_BWD_DYDESC,
                            cudnn.CUDNN_ATTR_OPERATION_RESAMPLE_BWD_DXDESC)
                    .set(cudnn.CUDNN_ATTR_OPERATION_RESAMPLE_BWD_DESC, resample);
        }
    }

    private void activate(Problem.Activate problem) {
        boolean forward = problem.tensors().size() == 2;
        int mode = switch (problem.function()) {
            case RELU -> forward ? cudnn.CUDNN_POINTWISE_RELU_FWD : cudnn.CUDNN_POINTWISE_RELU_BWD;
            case SIGMOID -> forward ? cudnn.CUDNN_POINTWISE_SIGMOID_FWD : cudnn.CUDNN_POINTWISE_SIGMOID_BWD;
            case TANH -> forward ? cudnn.CUDNN_POINTWISE_TANH_FWD : cudnn.CUDNN_POINTWISE_TANH_BWD;
            case ELU -> forward ? cudnn.CUDNN_POINTWISE_ELU_FWD : cudnn.CUDNN_POINTWISE_ELU_BWD;
            case GELU -> forward ? cudnn.CUDNN_POINTWISE_GELU_FWD : cudnn.CUDNN_POINTWISE_GELU_BWD;
            case SILU -> forward ? cudnn.CUDNN_POINTWISE_SWISH_FWD : cudnn.CUDNN_POINTWISE_SWISH_BWD;
        };
        int[] roles = forward
                ? new int[] {cudnn.CUDNN_ATTR_OPERATION_POINTWISE_XDESC, cudnn.CUDNN_ATTR_OPERATION_POINTWISE_YDESC}
                : new int[] {
                    cudnn.CUDNN_ATTR_OPERATION_POINTWISE_XDESC,
                    cudnn.CUDNN_ATTR_OPERATION_POINTWISE_DYDESC,
                    cudnn.CUDNN_ATTR_OPERATION_POINTWISE_DXDESC
                };
        graph.operationOnAll(cudnn.CUDNN_BACKEND_OPERATION_POINTWISE_DESCRIPTOR, roles)
                .set(
                        cudnn.CUDNN_ATTR_OPERATION_POINTWISE_PW_DESCRIPTOR,
                        pointwise(graph, mode, graph.precision()).finish());
    }

    private void normalize() {
        graph.operationOnAll(
                        cudnn.CUDNN_BACKEND_OPERATION_NORM_FORWARD_DESCRIPTOR,
                        cudnn.CUDNN_ATTR_OPERATION_NORM_FWD_XDESC,
                        cudnn.CUDNN_ATTR_OPERATION_NORM_FWD_SCALE_DESC,
                        cudnn.CUDNN_ATTR_OPERATION_NORM_FWD_BIAS_DESC,
                        cudnn.CUDNN_ATTR_OPERATION_NORM_FWD_YDESC,
                        cudnn.CUDNN_ATTR_OPERATION_NORM_FWD_MEAN_DESC,
                        cudnn.CUDNN_ATTR_OPERATION_NORM_FWD_INV_VARIANCE_DESC)
                .set(cudnn.CUDNN_ATTR_OPERATION_NORM_FWD_EPSILON_DESC, graph.scalar())
                .set(cudnn.CUDNN_ATTR_OPERATION_NORM_FWD_MODE, cudnn.CUDNN_TYPE_NORM_MODE, cudnn.CUDNN_BATCH_NORM)
                .set(
                        cudnn.CUDNN_ATTR_OPERATION_NORM_FWD_PHASE,
                        cudnn.CUDNN_TYPE_NORM_FWD_PHASE,
                        cudnn.CUDNN_NORM_FWD_TRAINING);
    }

    private void normalizeBackward() {
        graph.operationOnAll(
                        cudnn.CUDNN_BACKEND_OPERATION_NORM_BACKWARD_DESCRIPTOR,
                        cudnn.CUDNN_ATTR_OPERATION_NORM_BWD_XDESC,
                        cudnn.CUDNN_ATTR_OPERATION_NORM_BWD_SCALE_DESC,
                        cudnn.CUDNN_ATTR_OPERATION_NORM_BWD_MEAN_DESC,
                        cudnn.CUDNN_ATTR_OPERATION_NORM_BWD_INV_VARIANCE_DESC,
                        cudnn.CUDNN_ATTR_OPERATION_NORM_BWD_DYDESC,
                        cudnn.CUDNN_ATTR_OPERATION_NORM_BWD_DXDESC,
                        cudnn.CUDNN_ATTR_OPERATION_NORM_BWD_DSCALE_DESC,
                        cudnn.CUDNN_ATTR_OPERATION_NORM_BWD_DBIAS_DESC)
                .set(cudnn.CUDNN_ATTR_OPERATION_NORM_BWD_MODE, cudnn.CUDNN_TYPE_NORM_MODE, cudnn.CUDNN_BATCH_NORM);
    }
}
