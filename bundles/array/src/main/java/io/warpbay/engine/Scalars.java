package io.warpbay.engine;

import io.warpbay.array.DType;
import io.warpbay.engine.graph.Node;
import io.warpbay.internal.backend.Parts;
import io.warpbay.internal.math.Types;

/** Java scalars as operands. They take the type of the array beside them, unless that is of a lower kind. */
final class Scalars {
    private Scalars() {}

    static Node beside(DType array, double value) {
        DType part = Parts.typeOf(array);
        return Node.real(part.isFloating() ? part : DType.FLOAT64, value);
    }

    static Node beside(DType array, long value) {
        if (Types.isInexact(array)) {
            return beside(array, (double) value);
        }
        if (!fits(array, value)) {
            throw new IllegalArgumentException(
                    "The scalar " + value + " is out of range for " + array + "; convert the array with astype first");
        }
        return Node.integer(array == DType.BOOL ? DType.INT64 : array, value);
    }

    static boolean fits(DType array, long value) {
        return value >= least(array) && value <= greatest(array);
    }

    /** Returns the least {@code long} that may stand beside an array of the type. */
    static long least(DType array) {
        return array.isUnsigned() ? 0 : ~greatest(array);
    }

    /** Returns the greatest {@code long} that may stand beside an array of the type. */
    static long greatest(DType array) {
        if (!array.isInteger() || array.bytes() == Long.BYTES) {
            return Long.MAX_VALUE;
        }
        return (1L << (array.bytes() * Byte.SIZE - (array.isUnsigned() ? 0 : 1))) - 1;
    }
}
