package io.warpbay.engine;

import io.warpbay.array.DType;
import io.warpbay.internal.backend.Parts;

/** The types of results, by the rules of NumPy 2, which include the standard's. */
final class Promotion {
    private Promotion() {}

    /** Returns the narrowest type that holds the values of both. Where none does, that is float64. */
    static DType of(DType a, DType b) {
        if (a == b || b == DType.BOOL) {
            return a;
        }
        if (a == DType.BOOL) {
            return b;
        }
        if (a.isComplex() || b.isComplex()) {
            return Parts.complexOf(of(Parts.typeOf(a), Parts.typeOf(b)));
        }
        if (a.isFloating() || b.isFloating()) {
            DType wider = a.bytes() > b.bytes() ? a : b;
            if (a.isFloating() && b.isFloating()) {
                return a.bytes() == b.bytes() ? DType.FLOAT32 : wider;
            }
            return wider.isFloating() && a.bytes() != b.bytes() ? wider : floating(a.isFloating() ? b : a);
        }
        if (a.isUnsigned() == b.isUnsigned()) {
            return a.bytes() > b.bytes() ? a : b;
        }
        DType signed = a.isUnsigned() ? b : a;
        DType unsigned = a.isUnsigned() ? a : b;
        if (signed.bytes() > unsigned.bytes()) {
            return signed;
        }
        return switch (unsigned) {
            case UINT8 -> DType.INT16;
            case UINT16 -> DType.INT32;
            case UINT32 -> DType.INT64;
            default -> DType.FLOAT64;
        };
    }

    /** Returns the type in which a function of real numbers takes this one. */
    static DType floating(DType type) {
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
    static DType numeric(DType type) {
        return type == DType.BOOL ? DType.INT8 : type;
    }

    /** Refuses to store a value in a lower kind unasked. */
    static void checkAssignable(DType value, DType target) {
        if (kind(value) > kind(target)) {
            throw new IllegalArgumentException(
                    "Assigning " + value + " to " + target + " would lose part of each value; convert it first");
        }
    }

    /** Returns the exception for a function that has no meaning for a type. */
    static IllegalArgumentException refusal(String function, DType type) {
        return new IllegalArgumentException(
                function + " is not defined for " + type + "; convert the operands with astype first");
    }

    private static int kind(DType type) {
        return type == DType.BOOL ? 0 : type.isInteger() ? 1 : type.isFloating() ? 2 : 3;
    }
}
