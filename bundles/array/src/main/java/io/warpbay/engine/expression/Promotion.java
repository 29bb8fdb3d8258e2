package io.warpbay.engine.expression;

import io.warpbay.array.DType;
import io.warpbay.internal.math.Types;

/** The types of results, by the rules of NumPy 2, which include the standard's. */
public final class Promotion {
    private Promotion() {}

    /** Returns the type in which a function of real numbers takes this one. */
    public static DType floating(DType type) {
        if (type.isFloating()) {
            return type;
        }
        return switch (type.bytes()) {
            case 1 -> DType.FLOAT16;
            case 2 -> DType.FLOAT32;
            default -> DType.FLOAT64;
        };
    }

    /** Returns the type in which a function of numbers takes this one. */
    public static DType numeric(DType type) {
        return type == DType.BOOL ? DType.INT8 : type;
    }

    /** Returns the type in which values of this one are summed or multiplied up. */
    public static DType ofTotals(DType type) {
        return Types.isInexact(type) ? type : type.isUnsigned() ? DType.UINT64 : DType.INT64;
    }

    /** Returns the type of a mean of values of this one. */
    public static DType ofMeans(DType type) {
        return Types.isInexact(type) ? type : DType.FLOAT64;
    }

    /** Refuses to store a value in a lower kind unasked. */
    public static void checkAssignable(DType value, DType target) {
        if (kind(value) > kind(target)) {
            throw new IllegalArgumentException(
                    "Assigning " + value + " to " + target + " would lose part of each value; convert it first");
        }
    }

    /** Returns the exception for a function that has no meaning for a type. */
    public static IllegalArgumentException refusal(String function, DType type) {
        return new IllegalArgumentException(
                function + " is not defined for " + type + "; convert the operands with astype first");
    }

    private static int kind(DType type) {
        return type == DType.BOOL ? 0 : type.isInteger() ? 1 : type.isFloating() ? 2 : 3;
    }
}
