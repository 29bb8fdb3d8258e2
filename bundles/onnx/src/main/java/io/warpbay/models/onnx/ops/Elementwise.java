package io.warpbay.models.onnx.ops;

import static io.warpbay.models.onnx.call.Call.inType;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.models.onnx.call.Call;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** Arithmetic, logic and conversions of each element. */
final class Elementwise {
    private static final Map<String, UnaryOperator<NDArray>> UNARY = Map.ofEntries(
            Map.entry("Abs", NDArray::abs),
            Map.entry("Acos", NDArray::acos),
            Map.entry("Acosh", NDArray::acosh),
            Map.entry("Asin", NDArray::asin),
            Map.entry("Asinh", NDArray::asinh),
            Map.entry("Atan", NDArray::atan),
            Map.entry("Atanh", NDArray::atanh),
            Map.entry("BitwiseNot", NDArray::bitwiseInvert),
            Map.entry("Ceil", NDArray::ceil),
            Map.entry("Cos", NDArray::cos),
            Map.entry("Cosh", NDArray::cosh),
            Map.entry("Exp", NDArray::exp),
            Map.entry("Floor", NDArray::floor),
            Map.entry("IsNaN", NDArray::isnan),
            Map.entry("Log", NDArray::log),
            Map.entry("Neg", NDArray::negative),
            Map.entry("Not", NDArray::logicalNot),
            Map.entry("Reciprocal", NDArray::reciprocal),
            Map.entry("Round", NDArray::round),
            Map.entry("Sign", NDArray::sign),
            Map.entry("Sin", NDArray::sin),
            Map.entry("Sinh", NDArray::sinh),
            Map.entry("Sqrt", NDArray::sqrt),
            Map.entry("Tan", NDArray::tan),
            Map.entry("Tanh", NDArray::tanh));
    private static final Map<String, BinaryOperator<NDArray>> BINARY = Map.ofEntries(
            Map.entry("And", NDArray::logicalAnd),
            Map.entry("Or", NDArray::logicalOr),
            Map.entry("Xor", NDArray::logicalXor),
            Map.entry("BitwiseAnd", NDArray::bitwiseAnd),
            Map.entry("BitwiseOr", NDArray::bitwiseOr),
            Map.entry("BitwiseXor", NDArray::bitwiseXor),
            Map.entry("Equal", NDArray::equal),
            Map.entry("Greater", NDArray::greater),
            Map.entry("GreaterOrEqual", NDArray::greaterEqual),
            Map.entry("Less", NDArray::less),
            Map.entry("LessOrEqual", NDArray::lessEqual));

    private Elementwise() {}

    static void addTo(Operators table) {
        table.family("Element by element");
        UNARY.forEach((name, function) -> table.add(name, call -> function.apply(call.input(0))));
        BINARY.forEach((name, function) -> table.add(name, call -> function.apply(call.input(0), call.input(1))));
        table.add("Add", call -> arithmetic(call, NDArray::add, NDArray::add, NDArray::add));
        table.add("Sub", call -> arithmetic(call, NDArray::subtract, NDArray::subtract, NDArray::rsubtract));
        table.add("Mul", call -> arithmetic(call, NDArray::multiply, NDArray::multiply, NDArray::multiply));
        table.addInType("Div", call -> arithmetic(call, Elementwise::divide, NDArray::divide, NDArray::rdivide));
        table.add("Pow", Elementwise::power);
        table.addInType("Erf", call -> call.input(0).erf());
        table.add(
                "Mod fmod",
                call -> call.flag("fmod", false)
                        ? truncatedRemainder(call.input(0), call.input(1))
                        : call.input(0).remainder(call.input(1)));
        table.add(
                "BitShift direction=LEFT|RIGHT",
                call -> call.node().text("direction", "").equals("LEFT")
                        ? call.input(0).bitwiseLeftShift(call.input(1))
                        : call.input(0).bitwiseRightShift(call.input(1)));
        table.add("Max", call -> fold(call, NDArray::maximum));
        table.add("Min", call -> fold(call, NDArray::minimum));
        table.add("Sum", call -> fold(call, NDArray::add));
        table.add("Mean", call -> fold(call, NDArray::add).divide(call.inputs().size()));
        table.add("Where", Elementwise::choose);
        table.add("Clip", call -> {
            NDArray raised = call.has(1) ? call.input(0).maximum(call.input(1)) : call.input(0);
            return call.has(2) ? raised.minimum(call.input(2)) : raised;
        });
        table.add(
                "IsInf detect_negative detect_positive",
                call -> call.input(0)
                        .isinf()
                        .logicalAnd(call.input(0)
                                .less(0)
                                .logicalAnd(call.flag("detect_negative", true))
                                .logicalOr(call.input(0).greater(0).logicalAnd(call.flag("detect_positive", true)))));
        // Saturation and rounding concern only the types of eight bits.
        table.add(
                "Cast saturate round_mode to=" + Operators.TYPES,
                call -> inType(call.input(0), call.typeOf(call.integer("to", 0))));
        table.add(
                "CastLike saturate round_mode",
                call -> inType(call.input(0), call.input(1).dtype()));
        table.add("Identity", call -> call.input(0));
        table.addSeveral("Dropout ratio seed", call -> {
            if (call.has(2) && call.longs(2)[0] != 0 && (!call.has(1) || call.doubles(1)[0] > 0)) {
                throw new IllegalArgumentException("It is in training mode; export the model for inference");
            }
            return List.of(
                    call.input(0), call.scope().ones(DType.BOOL, call.input(0).shape()));
        });
    }

    /** A known real scalar becomes a constant, which lets {@code compile} recognise the guard of a softmax. */
    private static NDArray choose(Call call) {
        NDArray other = call.input(2);
        return other.dtype().isFloating()
                        && call.scalar(1).isPresent()
                        && call.input(1).ndim() <= other.ndim()
                ? call.input(0).where(call.scalar(1).getAsDouble(), other)
                : call.input(0).where(call.input(1), other);
    }

    /** A known real scalar becomes a kernel's constant, which spares a load and lets a square be a product. */
    private static NDArray arithmetic(
            Call call, BinaryOperator<NDArray> ofArrays, WithScalar second, WithScalar first) {
        NDArray a = call.input(0);
        NDArray b = call.input(1);
        if (a.dtype().isFloating() && call.scalar(1).isPresent() && b.ndim() <= a.ndim()) {
            return second.apply(a, call.scalar(1).getAsDouble());
        }
        return a.dtype() == b.dtype()
                        && b.dtype().isFloating()
                        && call.scalar(0).isPresent()
                        && a.ndim() <= b.ndim()
                ? first.apply(b, call.scalar(0).getAsDouble())
                : ofArrays.apply(a, b);
    }

    /** A layer norm that is written out squares values above 256, so opting for half precision spares a power. */
    private static NDArray power(Call call) {
        if (call.input(0).dtype() == call.single()
                && call.scalar(1).isPresent()
                && call.input(1).ndim() <= call.input(0).ndim()) {
            return call.precise(0).pow(call.scalar(1).getAsDouble());
        }
        return inType(
                arithmetic(call, NDArray::pow, NDArray::pow, NDArray::rpow),
                call.input(0).dtype());
    }

    /** Integers are rounded toward zero. */
    private static NDArray divide(NDArray a, NDArray b) {
        return a.dtype().isFloating()
                ? a.divide(b)
                : a.subtract(truncatedRemainder(a, b)).floorDivide(b);
    }

    private static NDArray truncatedRemainder(NDArray a, NDArray b) {
        if (a.dtype().isFloating()) {
            return a.abs().remainder(b.abs()).copysign(a);
        }
        NDArray rest = a.remainder(b);
        return rest.notEqual(0).logicalAnd(a.less(0).notEqual(b.less(0))).where(rest.subtract(b), rest);
    }

    private static NDArray fold(Call call, BinaryOperator<NDArray> function) {
        return call.inputs().stream().reduce(function).orElseThrow();
    }

    private interface WithScalar {
        NDArray apply(NDArray array, double scalar);
    }
}
