package io.warpbay.engine.ops.elementwise;

import io.warpbay.array.DType;
import io.warpbay.engine.expression.Formula;
import io.warpbay.engine.expression.Promotion;
import io.warpbay.engine.expression.Scalars;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.layout.Parts;
import io.warpbay.internal.math.Types;

/** The functions of two operands, in terms of a device's operations. */
public enum Binary implements Formula {
    ADD(Op.ADD),
    SUBTRACT(Op.SUBTRACT),
    MULTIPLY(Op.MULTIPLY),
    DIVIDE(Op.DIVIDE),
    FLOOR_DIVIDE(Op.FLOOR_DIVIDE),
    REMAINDER(Op.REMAINDER),
    POW(Op.POW),
    MAXIMUM(Op.MAXIMUM),
    MINIMUM(Op.MINIMUM),
    ATAN2(Op.ATAN2),
    COPYSIGN(Op.COPYSIGN),
    HYPOT(Op.HYPOT),
    LOGADDEXP(Op.LOGADDEXP),
    NEXTAFTER(Op.NEXTAFTER),
    EQUAL(Op.EQUAL),
    NOT_EQUAL(Op.NOT_EQUAL),
    LESS(Op.LESS),
    LESS_EQUAL(Op.LESS_EQUAL),
    GREATER(Op.LESS),
    GREATER_EQUAL(Op.LESS_EQUAL),
    BITWISE_AND(Op.AND),
    BITWISE_OR(Op.OR),
    BITWISE_XOR(Op.XOR),
    BITWISE_LEFT_SHIFT(Op.LEFT_SHIFT),
    BITWISE_RIGHT_SHIFT(Op.RIGHT_SHIFT),
    LOGICAL_AND(Op.AND),
    LOGICAL_OR(Op.OR),
    LOGICAL_XOR(Op.XOR);

    /** Below this, a whole power of a complex number is a product, as in NumPy. */
    private static final int MOST_FACTORS = 100;

    private final Op op;

    Binary(Op op) {
        this.op = op;
    }

    @Override
    public Node of(Node... operands) {
        Node a = operands[0];
        Node b = operands[1];
        DType type = a.type().resultType(b.type());
        if (type.isComplex()) {
            return ComplexFunctions.of(this, type, a, b);
        }
        boolean bool = type == DType.BOOL;
        return switch (this) {
            case ADD, MAXIMUM -> in(type, bool ? Op.OR : op, operands);
            case MULTIPLY, MINIMUM -> in(type, bool ? Op.AND : op, operands);
            case SUBTRACT -> {
                if (bool) {
                    throw Promotion.refusal("subtract", type);
                }
                yield in(type, op, operands);
            }
            case DIVIDE -> in(type.isFloating() ? type : DType.FLOAT64, op, operands);
            case FLOOR_DIVIDE, REMAINDER, POW -> in(Promotion.numeric(type), op, operands);
            case ATAN2, COPYSIGN, HYPOT, LOGADDEXP, NEXTAFTER ->
                in(
                        type.isFloating()
                                ? type
                                : Promotion.floating(a.type()).resultType(Promotion.floating(b.type())),
                        op,
                        operands);
            case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL -> compare(type, a, b);
            case GREATER, GREATER_EQUAL -> compare(type, b, a);
            case BITWISE_AND, BITWISE_OR, BITWISE_XOR -> in(bits(type), op, operands);
            case BITWISE_LEFT_SHIFT, BITWISE_RIGHT_SHIFT -> in(Promotion.numeric(bits(type)), op, operands);
            case LOGICAL_AND, LOGICAL_OR, LOGICAL_XOR -> in(DType.BOOL, op, operands);
        };
    }

    /** Returns this function of an array of the given type and a scalar. */
    Formula with(DType array, double scalar) {
        if (this == POW && scalar == 2 && Types.isInexact(array)) {
            return Unary.SQUARE;
        }
        if (this == POW && array.isComplex() && scalar == Math.rint(scalar) && Math.abs(scalar) < MOST_FACTORS) {
            return operands -> Complex.of(operands[0]).pow((int) scalar).node();
        }
        DType part = Parts.typeOf(array);
        if (!part.isFloating() || this == NEXTAFTER || !Scalars.isOutOfRange(part, scalar, !op.isComparison())) {
            return with(Scalars.beside(array, scalar));
        }
        Node wide =
                Node.real(Scalars.isOutOfRange(DType.FLOAT32, scalar, true) ? DType.FLOAT64 : DType.FLOAT32, scalar);
        return operands -> op.isComparison()
                ? of(operands[0], wide)
                : of(operands[0], wide).as(array);
    }

    /** Returns this function of an array of the given type and a scalar. */
    Formula with(DType array, long scalar) {
        if (Types.isInexact(array) || this == DIVIDE) {
            return with(array, (double) scalar);
        }
        if (this == POW && scalar < 0) {
            throw new IllegalArgumentException(
                    "An integer has no integer power of " + scalar + "; write the exponent as " + scalar + ".0");
        }
        return with(
                op.isComparison() && !Scalars.fits(array, scalar)
                        ? Node.integer(DType.INT64, scalar)
                        : Scalars.beside(array, scalar));
    }

    /** Returns this arithmetic function of a scalar and an array of the given type. */
    Formula after(DType array, double scalar) {
        DType part = Parts.typeOf(array);
        if (part.isFloating() && Scalars.isOutOfRange(part, scalar, true)) {
            return operands -> of(Node.real(DType.FLOAT64, scalar), operands[0]).as(array);
        }
        return operands -> of(Scalars.beside(array, scalar), operands[0]);
    }

    /** Returns this arithmetic function of a scalar and an array of the given type. */
    Formula after(DType array, long scalar) {
        return Types.isInexact(array) || this == DIVIDE
                ? after(array, (double) scalar)
                : operands -> of(Scalars.beside(array, scalar), operands[0]);
    }

    private Formula with(Node scalar) {
        return operands -> of(operands[0], scalar);
    }

    private Node compare(DType type, Node a, Node b) {
        if (type != DType.FLOAT64 || a.type().isFloating() || b.type().isFloating()) {
            return in(type, op, a, b);
        }
        // No type holds both a uint64 and a negative number, so the sign is looked at first.
        Node signed = a.type().isUnsigned() ? b : a;
        boolean ifNegative = op == Op.NOT_EQUAL || (op != Op.EQUAL && b.type().isUnsigned());
        return Node.apply(
                Op.WHERE,
                Unary.SIGNBIT.of(signed),
                Node.number(DType.BOOL, ifNegative ? 1 : 0),
                in(DType.UINT64, op, a, b));
    }

    private static DType bits(DType type) {
        if (type.isFloating()) {
            throw Promotion.refusal("A bitwise function", type);
        }
        return type;
    }

    private static Node in(DType type, Op op, Node... two) {
        return two[0].type() == type && two[1].type() == type
                ? Node.apply(op, two)
                : Node.apply(op, two[0].as(type), two[1].as(type));
    }
}
