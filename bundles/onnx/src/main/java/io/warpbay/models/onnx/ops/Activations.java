package io.warpbay.models.onnx.ops;

import io.warpbay.array.NDArray;
import io.warpbay.models.onnx.call.Axes;
import io.warpbay.models.onnx.call.Call;
import io.warpbay.models.onnx.format.Node;
import java.util.function.BiFunction;

/** The functions that follow a layer. */
final class Activations {
    private Activations() {}

    static void addTo(Operators table) {
        table.family("Activations");
        table.add("Relu", call -> call.input(0).maximum(0));
        table.add("Sigmoid", call -> call.input(0).expit());
        table.add(
                "Gelu approximate=none|tanh",
                call -> call.node().text("approximate", "none").equals("tanh")
                        ? call.input(0).geluTanh()
                        : call.input(0).gelu());
        table.add("PRelu", call -> call.input(0).less(0).where(call.input(0).multiply(call.input(1)), call.input(0)));
        add(table, "LeakyRelu alpha", (x, node) -> x.less(0).where(x.multiply(node.real("alpha", 0.01)), x));
        add(
                table,
                "ThresholdedRelu alpha",
                (x, node) -> x.greater(node.real("alpha", 1)).where(x, 0));
        add(table, "Elu alpha", (x, node) -> elu(x, node.real("alpha", 1)));
        add(
                table,
                "Celu alpha",
                (x, node) -> elu(x.divide(node.real("alpha", 1)), 1).multiply(node.real("alpha", 1)));
        add(
                table,
                "Selu alpha gamma",
                (x, node) -> elu(x, node.real("alpha", 1.6732632423543772))
                        .multiply(node.real("gamma", 1.0507009873554805)));
        add(
                table,
                "HardSigmoid alpha beta",
                (x, node) -> x.multiply(node.real("alpha", 0.2))
                        .add(node.real("beta", 0.5))
                        .clip(0, 1));
        add(table, "HardSwish", (x, node) -> x.multiply(x.divide(6).add(0.5).clip(0, 1)));
        add(
                table,
                "Swish alpha",
                (x, node) -> x.multiply(x.multiply(node.real("alpha", 1)).expit()));
        add(table, "Softplus", (x, node) -> x.logaddexp(0));
        add(table, "Softsign", (x, node) -> x.divide(x.abs().add(1)));
        add(table, "Mish", (x, node) -> x.multiply(x.logaddexp(0).tanh()));
        add(
                table,
                "Shrink bias lambd",
                (x, node) -> x.abs()
                        .greater(node.real("lambd", 0.5))
                        .where(x.subtract(x.sign().multiply(node.real("bias", 0))), 0));
        table.add("Softmax axis", call -> overRows(call, NDArray::softmax));
        table.add("LogSoftmax axis", call -> overRows(call, NDArray::logSoftmax));
        table.addInType(
                "Hardmax axis",
                call -> overRows(
                        call,
                        (x, axis) -> x.keepDims(NDArray::argmax, axis)
                                .equal(Axes.along(call.scope().arange(Axes.length(x, axis)), axis, x.ndim()))));
    }

    private static void add(Operators table, String signature, BiFunction<NDArray, Node, NDArray> function) {
        table.addInType(signature, call -> function.apply(call.precise(0), call.node()));
    }

    private static NDArray elu(NDArray x, double alpha) {
        return x.greater(0).where(x, x.expm1().multiply(alpha));
    }

    /** Before opset 13, a row is all from the axis on. */
    private static NDArray overRows(Call call, BiFunction<NDArray, Integer, NDArray> function) {
        NDArray x = call.input(0);
        int axis = call.axis(call.node().opset() < 13 ? 1 : -1);
        return call.node().opset() >= 13 || axis == x.ndim() - 1
                ? function.apply(x, axis)
                : function.apply(x.reshape(Axes.size(x, 0, axis), Axes.size(x, axis, x.ndim())), 1)
                        .reshape(x.shape());
    }
}
