package io.warpbay.testing;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import java.util.Arrays;
import java.util.function.BinaryOperator;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * Compares two arrays, which may be on different devices, and shows where they differ. A failure is an
 * {@link AssertionError}, so any test framework reports it. NaN equals NaN.
 *
 * @since 1.1
 */
public final class ArrayAssertions {
    private static final int MOST_SHOWN = 5;

    private ArrayAssertions() {}

    /** Asserts that the shapes and all values are equal. The types may differ. */
    public static void assertArrayEqual(NDArray actual, NDArray expected) {
        compare(actual, expected, "", (a, b) -> a.equal(b).logicalOr(a.isnan().logicalAnd(b.isnan())));
    }

    /** Asserts that the shapes are equal, and that {@code |actual - expected| <= atol + rtol * |expected|}. */
    public static void assertAllClose(NDArray actual, NDArray expected, double rtol, double atol) {
        compare(
                actual,
                expected,
                " by more than rtol " + rtol + " and atol " + atol,
                (a, b) -> a.isclose(b, rtol, atol, true));
    }

    private static void compare(NDArray actual, NDArray expected, String allowance, BinaryOperator<NDArray> agree) {
        long[] shape = actual.shape();
        if (!Arrays.equals(shape, expected.shape())) {
            throw new AssertionError(
                    "The shape is " + Arrays.toString(shape) + ", but should be " + Arrays.toString(expected.shape()));
        }
        try (Scope scope = actual.scope().openScope()) {
            NDArray found = scope.borrow(actual).reshape(-1);
            NDArray wanted = expected.toDevice(scope).reshape(-1);
            NDArray wrong = agree.apply(found, wanted).logicalNot().nonzero().get(0);
            if (wrong.size() == 0) {
                return;
            }
            LongFunction<String> line = at ->
                    "at " + indexOf(at, shape) + ": " + textOf(found, at) + ", but should be " + textOf(wanted, at);
            NDArray distances = found.take(wrong, 0)
                    .astype(DType.COMPLEX128)
                    .subtract(wanted.take(wrong, 0))
                    .abs();
            throw new AssertionError(wrong.size() + " of " + found.size() + " elements differ" + allowance + "."
                    + LongStream.of(wrong.slice(Index.to(MOST_SHOWN)).toLongArray())
                            .mapToObj(at -> "\n  " + line.apply(at))
                            .collect(Collectors.joining())
                    + "\nThe greatest difference is "
                    + line.apply(wrong.take(distances.argmax(), 0).toLong()));
        }
    }

    private static String indexOf(long position, long[] shape) {
        long[] index = new long[shape.length];
        long rest = position;
        for (int axis = shape.length - 1; axis >= 0; axis--) {
            index[axis] = rest % shape[axis];
            rest /= shape[axis];
        }
        return Arrays.toString(index);
    }

    private static String textOf(NDArray vector, long position) {
        NDArray value = vector.slice(Index.at(position));
        return switch (value.dtype()) {
            case BOOL -> String.valueOf(value.toBoolean());
            case UINT64 -> Long.toUnsignedString(value.toLong());
            case FLOAT16, BFLOAT16, FLOAT32 -> String.valueOf((float) value.toDouble());
            case FLOAT64 -> String.valueOf(value.toDouble());
            case COMPLEX64, COMPLEX128 ->
                "(" + textOf(vector.real(), position) + ", " + textOf(vector.imag(), position) + "i)";
            default -> String.valueOf(value.toLong());
        };
    }
}
