package io.warpbay.models.onnx.ops;

import static io.warpbay.models.onnx.call.Call.inType;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.models.onnx.call.Axes;
import io.warpbay.models.onnx.call.Call;
import java.util.List;

/** Products of matrices, also of quantised ones. */
final class Products {
    private Products() {}

    static void addTo(Operators table) {
        table.family("Products");
        table.add("MatMul", call -> call.factor(0).matmul(call.factor(1)));
        table.addInType("Gemm alpha beta transA transB", call -> {
            NDArray a = call.flag("transA", false) ? call.factor(0).transpose() : call.factor(0);
            NDArray product = scaled(
                    a.matmul(call.flag("transB", false) ? call.factor(1).transpose() : call.factor(1)),
                    call.node().real("alpha", 1));
            return call.has(2) && call.node().real("beta", 1) != 0
                    ? product.add(scaled(call.input(2), call.node().real("beta", 1)))
                    : product;
        });
        table.addInType(
                "Einsum equation",
                call -> call.scope()
                        .einsum(call.node().text("equation", ""), call.inputs().toArray(new NDArray[0])));
        table.family("Quantisation");
        table.add(
                "MatMulInteger",
                call -> centred(call, 0, call.has(2) && call.input(2).ndim() == 1 ? 1 : 0)
                        .matmul(centred(call, 1, 0)));
        table.add("DequantizeLinear axis block_size=0", call -> {
            NDArray x = call.input(0).astype(DType.FLOAT32);
            return inType(
                    (call.has(2) ? x.subtract(perAxis(call, 2)) : x).multiply(perAxis(call, 1)),
                    call.input(1).dtype());
        });
        table.add("QuantizeLinear axis saturate block_size=0", call -> {
            NDArray steps = call.precise(0).divide(perAxis(call, 1)).round();
            // The conversion saturates.
            return call.has(2)
                    ? steps.add(perAxis(call, 2)).astype(call.input(2).dtype())
                    : steps.astype(DType.UINT8);
        });
        table.addSeveral("DynamicQuantizeLinear", call -> {
            NDArray x = call.precise(0);
            NDArray least = x.min().minimum(0);
            NDArray span = x.max().maximum(0).subtract(least);
            NDArray scale = span.equal(0).where(1, span.divide(255));
            NDArray zero = least.divide(scale).negative().round().clip(0, 255);
            return List.of(
                    x.divide(scale).round().add(zero).astype(DType.UINT8),
                    inType(scale, call.input(0).dtype()),
                    zero.astype(DType.UINT8));
        });
    }

    private static NDArray scaled(NDArray x, double factor) {
        return factor == 1 ? x : x.multiply(factor);
    }

    /** The first matrix has a zero for each row, and so needs it turned. */
    private static NDArray centred(Call call, int input, int addedAxes) {
        NDArray x = call.input(input).astype(DType.INT32);
        return call.has(input + 2)
                ? x.subtract(addedAxes == 1 ? call.input(input + 2).expandDims(1) : call.input(input + 2))
                : x;
    }

    private static NDArray perAxis(Call call, int input) {
        NDArray values = call.input(input).astype(DType.FLOAT32);
        return values.size() == 1
                ? values.reshape()
                : Axes.along(values, call.axis(1), call.input(0).ndim());
    }
}
