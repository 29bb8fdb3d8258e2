package io.warpbay.models.onnx.ops;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.models.onnx.call.Axes;
import io.warpbay.models.onnx.call.Call;
import io.warpbay.models.onnx.format.Attribute;
import java.util.Map;

/** The operators that make arrays. */
final class Creation {
    private Creation() {}

    static void addTo(Operators table) {
        table.family("Creation");
        table.add("Constant value value_float value_floats value_int value_ints", Creation::constant);
        table.add(
                "ConstantOfShape value",
                call -> (call.node().attribute("value").isPresent()
                                ? call.tensor("value").reshape()
                                : call.scope().zeros(call.single()))
                        .broadcastTo(call.longs(0)));
        table.addInType(
                "Range stash_type=1",
                call -> call.input(0).dtype().isFloating()
                        ? call.scope().arange(call.doubles(0)[0], call.doubles(1)[0], call.doubles(2)[0])
                        : call.scope().arange(call.longs(0)[0], call.longs(1)[0], call.longs(2)[0]));
        table.add(
                "EyeLike k dtype=" + Operators.TYPES,
                call -> call.scope()
                        .eye(
                                call.node().attribute("dtype").isPresent()
                                        ? call.typeOf(call.integer("dtype", 0))
                                        : call.input(0).dtype(),
                                Axes.length(call.input(0), 0),
                                Axes.length(call.input(0), 1),
                                call.integer("k", 0)));
    }

    private static NDArray constant(Call call) {
        Map.Entry<String, Attribute> given =
                call.node().attributes().entrySet().iterator().next();
        if (given.getKey().equals("value")) {
            return call.tensor("value");
        }
        NDArray values = given.getKey().startsWith("value_int")
                ? call.scope().array(call.longs(given.getKey(), 0, 0))
                : call.scope()
                        .array(given.getValue().reals().stream()
                                .mapToDouble(Double::doubleValue)
                                .toArray())
                        .astype(DType.FLOAT32);
        return given.getKey().endsWith("s") ? values : values.reshape();
    }
}
