package io.warpbay.cpu.loops;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Step;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/**
 * Floating-point operations in double precision, which the caller rounds to the type. For arithmetic and square roots
 * that gives just what computing in the type would. The cheap ones have loops that vectorise.
 */
final class RealLoops {
    private RealLoops() {}

    static void apply(Step step, double[] a, double[] b, double[] result, int count) {
        Op op = step.op();
        switch (op) {
            case ADD -> {
                for (int i = 0; i < count; i++) {
                    result[i] = a[i] + b[i];
                }
            }
            case SUBTRACT -> {
                for (int i = 0; i < count; i++) {
                    result[i] = a[i] - b[i];
                }
            }
            case MULTIPLY -> {
                for (int i = 0; i < count; i++) {
                    result[i] = a[i] * b[i];
                }
            }
            case DIVIDE -> {
                for (int i = 0; i < count; i++) {
                    result[i] = a[i] / b[i];
                }
            }
            case SQRT -> {
                for (int i = 0; i < count; i++) {
                    result[i] = Math.sqrt(a[i]);
                }
            }
            case NEGATIVE -> {
                for (int i = 0; i < count; i++) {
                    result[i] = -a[i];
                }
            }
            case ABS -> {
                for (int i = 0; i < count; i++) {
                    result[i] = Math.abs(a[i]);
                }
            }
            case COPYSIGN -> {
                for (int i = 0; i < count; i++) {
                    result[i] = Math.copySign(a[i], b[i]);
                }
            }
            case MAXIMUM -> {
                for (int i = 0; i < count; i++) {
                    result[i] = Math.max(a[i], b[i]);
                }
            }
            case MINIMUM -> {
                for (int i = 0; i < count; i++) {
                    result[i] = Math.min(a[i], b[i]);
                }
            }
            default -> {
                if (step.operands().size() == 1) {
                    DoubleUnaryOperator function = unary(op);
                    for (int i = 0; i < count; i++) {
                        result[i] = function.applyAsDouble(a[i]);
                    }
                } else {
                    DoubleBinaryOperator function = binary(op, step.type());
                    for (int i = 0; i < count; i++) {
                        result[i] = function.applyAsDouble(a[i], b[i]);
                    }
                }
            }
        }
    }

    private static DoubleUnaryOperator unary(Op op) {
        return switch (op) {
            case SIGN -> x -> x == 0 ? 0 : Math.signum(x);
            case ACOS -> Math::acos;
            case ACOSH -> RealFunctions::acosh;
            case ASIN -> Math::asin;
            case ASINH -> RealFunctions::asinh;
            case ATAN -> Math::atan;
            case ATANH -> RealFunctions::atanh;
            case CEIL -> Math::ceil;
            case COS -> Math::cos;
            case COSH -> Math::cosh;
            case EXP -> Math::exp;
            case EXPM1 -> Math::expm1;
            case FLOOR -> Math::floor;
            case LOG -> Math::log;
            case LOG1P -> Math::log1p;
            case LOG2 -> RealFunctions::log2;
            case LOG10 -> Math::log10;
            case ROUND -> Math::rint;
            case SIN -> Math::sin;
            case SINH -> Math::sinh;
            case TAN -> Math::tan;
            case TANH -> Math::tanh;
            case TRUNC -> x -> x < 0 ? Math.ceil(x) : Math.floor(x);
            default -> SpecialFunctions.of(op);
        };
    }

    private static DoubleBinaryOperator binary(Op op, DType type) {
        return switch (op) {
            case FLOOR_DIVIDE -> RealFunctions::floorDivide;
            case REMAINDER -> RealFunctions::remainder;
            case POW -> (x, y) -> x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : Math.pow(x, y);

            case ATAN2 -> Math::atan2;

            case HYPOT -> Math::hypot;
            case LOGADDEXP -> RealFunctions::logaddexp;
            case NEXTAFTER -> (x, y) -> RealFunctions.nextafter(type, x, y);
            default -> throw new IllegalArgumentException(op + " is no function of two real numbers");
        };
    }
}
