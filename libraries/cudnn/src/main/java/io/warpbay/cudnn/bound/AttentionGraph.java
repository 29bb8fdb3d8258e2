package io.warpbay.cudnn.bound;

import io.warpbay.cudnn.Problem;
import java.util.List;
import java.util.function.LongFunction;
import org.bytedeco.cuda.global.cudnn;

/** Attention step by step, in just the pattern that cuDNN's flash kernels recognise. */
record AttentionGraph(Graph graph, Problem.Attend problem) {
    private static final int FLOAT = cudnn.CUDNN_DATA_FLOAT;
    private static final int BIAS = 5;

    void add() {
        Descriptor products = matmul(graph.tensor(0), graph.tensor(1), scores(FLOAT));
        Descriptor scaled = apply(cudnn.CUDNN_POINTWISE_MUL, scores(FLOAT), products, graph.scalar());
        Descriptor biased = problem.tensors().size() > BIAS
                ? apply(cudnn.CUDNN_POINTWISE_ADD, scores(FLOAT), scaled, graph.tensor(BIAS))
                : scaled;
        Descriptor seen = problem.causal() ? masked(biased) : biased;
        Descriptor greatest = reduce(cudnn.CUDNN_REDUCE_TENSOR_MAX, seen);
        Descriptor powers = apply(
                cudnn.CUDNN_POINTWISE_EXP,
                scores(FLOAT),
                apply(cudnn.CUDNN_POINTWISE_SUB, scores(FLOAT), seen, greatest));
        Descriptor sums = reduce(cudnn.CUDNN_REDUCE_TENSOR_ADD, powers);
        apply(cudnn.CUDNN_POINTWISE_ADD, graph.tensor(4), greatest, apply(cudnn.CUDNN_POINTWISE_LOG, rows(), sums));
        matmul(
                apply(cudnn.CUDNN_POINTWISE_DIV, scores(PresetCudnn.dataType(graph.type())), powers, sums),
                graph.tensor(2),
                graph.tensor(3));
    }

    private Descriptor masked(Descriptor scores) {
        LongFunction<Descriptor> index = axis -> apply(
                Operations.pointwise(graph, cudnn.CUDNN_POINTWISE_GEN_INDEX, FLOAT)
                        .set(cudnn.CUDNN_ATTR_POINTWISE_AXIS, List.of(axis)),
                scores(cudnn.CUDNN_DATA_INT32),
                scores);
        Descriptor visible = apply(
                Operations.pointwise(graph, cudnn.CUDNN_POINTWISE_CMP_GE, cudnn.CUDNN_DATA_BOOLEAN),
                scores(cudnn.CUDNN_DATA_BOOLEAN),
                index.apply(2),
                index.apply(3));
        return apply(cudnn.CUDNN_POINTWISE_BINARY_SELECT, scores(FLOAT), scores, graph.scalar(), visible);
    }

    private Descriptor apply(int mode, Descriptor result, Descriptor... operands) {
        return apply(Operations.pointwise(graph, mode, FLOAT), result, operands);
    }

    private Descriptor apply(Descriptor function, Descriptor result, Descriptor... operands) {
        int[] roles = {
            cudnn.CUDNN_ATTR_OPERATION_POINTWISE_XDESC,
            cudnn.CUDNN_ATTR_OPERATION_POINTWISE_BDESC,
            cudnn.CUDNN_ATTR_OPERATION_POINTWISE_TDESC
        };
        Descriptor operation = graph.operation(cudnn.CUDNN_BACKEND_OPERATION_POINTWISE_DESCRIPTOR)
                .set(cudnn.CUDNN_ATTR_OPERATION_POINTWISE_PW_DESCRIPTOR, function.finish())
                .set(cudnn.CUDNN_ATTR_OPERATION_POINTWISE_YDESC, result);
        for (int i = 0; i < operands.length; i++) {
            operation.set(roles[i], operands[i]);
        }
        return result;
    }

    private Descriptor matmul(Descriptor a, Descriptor b, Descriptor result) {
        graph.operation(cudnn.CUDNN_BACKEND_OPERATION_MATMUL_DESCRIPTOR)
                .set(
                        cudnn.CUDNN_ATTR_OPERATION_MATMUL_DESC,
                        graph.make(cudnn.CUDNN_BACKEND_MATMUL_DESCRIPTOR)
                                .set(cudnn.CUDNN_ATTR_MATMUL_COMP_TYPE, cudnn.CUDNN_TYPE_DATA_TYPE, FLOAT)
                                .finish())
                .set(cudnn.CUDNN_ATTR_OPERATION_MATMUL_ADESC, a)
                .set(cudnn.CUDNN_ATTR_OPERATION_MATMUL_BDESC, b)
                .set(cudnn.CUDNN_ATTR_OPERATION_MATMUL_CDESC, result);
        return result;
    }

    private Descriptor reduce(int operator, Descriptor scores) {
        Descriptor result = rows();
        graph.operation(cudnn.CUDNN_BACKEND_OPERATION_REDUCTION_DESCRIPTOR)
                .set(
                        cudnn.CUDNN_ATTR_OPERATION_REDUCTION_DESC,
                        graph.make(cudnn.CUDNN_BACKEND_REDUCTION_DESCRIPTOR)
                                .set(
                                        cudnn.CUDNN_ATTR_REDUCTION_OPERATOR,
                                        cudnn.CUDNN_TYPE_REDUCTION_OPERATOR_TYPE,
                                        operator)
                                .set(cudnn.CUDNN_ATTR_REDUCTION_COMP_TYPE, cudnn.CUDNN_TYPE_DATA_TYPE, FLOAT)
                                .finish())
                .set(cudnn.CUDNN_ATTR_OPERATION_REDUCTION_XDESC, scores)
                .set(cudnn.CUDNN_ATTR_OPERATION_REDUCTION_YDESC, result);
        return result;
    }

    private Descriptor scores(int dataType) {
        return virtual(dataType, problem.tensors().get(1).shape().get(3));
    }

    private Descriptor rows() {
        return virtual(FLOAT, 1);
    }

    private Descriptor virtual(int dataType, long columns) {
        List<Long> queries = problem.tensors().get(0).shape();
        return graph.virtual(dataType, new long[] {queries.get(0), queries.get(1), queries.get(2), columns});
    }
}
