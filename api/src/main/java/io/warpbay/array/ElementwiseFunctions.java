package io.warpbay.array;

import org.osgi.annotation.versioning.ProviderType;

/** The functions that work element by element. They broadcast, and are deferred so that a chain is one kernel. */
@ProviderType
public interface ElementwiseFunctions {
    /** Returns a row-major copy. */
    NDArray copy();

    /**
     * Returns a copy in another type. Integers wrap; floating-point values are truncated toward zero and saturate, and
     * NaN becomes zero. A complex array becomes only bool or complex; to read it, take {@link #real()} and
     * {@link #imag()}.
     */
    NDArray astype(DType dtype);

    /** Returns {@code ifTrue} where this array is non-zero, and {@code ifFalse} elsewhere. */
    NDArray where(NDArray ifTrue, NDArray ifFalse);

    /** As {@link #where(NDArray, NDArray)}, with a scalar. */
    NDArray where(NDArray ifTrue, double ifFalse);

    /** As {@link #where(NDArray, NDArray)}, with a scalar. */
    NDArray where(NDArray ifTrue, long ifFalse);

    /** As {@link #where(NDArray, NDArray)}, with a scalar. */
    NDArray where(double ifTrue, NDArray ifFalse);

    /** As {@link #where(NDArray, NDArray)}, with a scalar. */
    NDArray where(long ifTrue, NDArray ifFalse);

    /** Returns the values limited to a range, as {@code maximum(min).minimum(max)} does. */
    NDArray clip(NDArray min, NDArray max);

    /** As {@link #clip(NDArray, NDArray)}, with scalars. */
    NDArray clip(double min, double max);

    /** As {@link #clip(NDArray, NDArray)}, with scalars, which may lie outside an integer type's range. */
    NDArray clip(long min, long max);

    /** Returns the complex numbers with this array's values as their real parts. Both arrays are real. */
    NDArray complex(NDArray imag);

    /** Returns the real part, which for a real array is a copy. */
    NDArray real();

    /** Returns the imaginary part, which for a real array is zero. */
    NDArray imag();

    /** Returns the complex conjugate, which for a real array is a copy. */
    NDArray conj();

    /** Returns, element by element, the sum. */
    NDArray add(NDArray other);

    /** As {@link #add(NDArray)}, with a scalar. */
    NDArray add(double other);

    /** As {@link #add(NDArray)}, with a scalar. */
    NDArray add(long other);

    /** Returns, element by element, the difference. */
    NDArray subtract(NDArray other);

    /** As {@link #subtract(NDArray)}, with a scalar. */
    NDArray subtract(double other);

    /** As {@link #subtract(NDArray)}, with a scalar. */
    NDArray subtract(long other);

    /** Returns, element by element, the product. */
    NDArray multiply(NDArray other);

    /** As {@link #multiply(NDArray)}, with a scalar. */
    NDArray multiply(double other);

    /** As {@link #multiply(NDArray)}, with a scalar. */
    NDArray multiply(long other);

    /** Returns, element by element, the quotient, as a floating-point number also for integers. */
    NDArray divide(NDArray other);

    /** As {@link #divide(NDArray)}, with a scalar. */
    NDArray divide(double other);

    /** As {@link #divide(NDArray)}, with a scalar. */
    NDArray divide(long other);

    /** Returns, element by element, the quotient rounded down; an integer divided by zero gives zero. */
    NDArray floorDivide(NDArray other);

    /** As {@link #floorDivide(NDArray)}, with a scalar. */
    NDArray floorDivide(double other);

    /** As {@link #floorDivide(NDArray)}, with a scalar. */
    NDArray floorDivide(long other);

    /** Returns, element by element, the remainder of {@code floorDivide}, which has the sign of the divisor. */
    NDArray remainder(NDArray other);

    /** As {@link #remainder(NDArray)}, with a scalar. */
    NDArray remainder(double other);

    /** As {@link #remainder(NDArray)}, with a scalar. */
    NDArray remainder(long other);

    /** Returns, element by element, the power; an integer to a negative power in an array is truncated toward zero. */
    NDArray pow(NDArray other);

    /** As {@link #pow(NDArray)}, with a scalar. */
    NDArray pow(double other);

    /** As {@link #pow(NDArray)}, with a scalar. */
    NDArray pow(long other);

    /** Returns, element by element, the greater value, or NaN if either is NaN. */
    NDArray maximum(NDArray other);

    /** As {@link #maximum(NDArray)}, with a scalar. */
    NDArray maximum(double other);

    /** As {@link #maximum(NDArray)}, with a scalar. */
    NDArray maximum(long other);

    /** Returns, element by element, the lesser value, or NaN if either is NaN. */
    NDArray minimum(NDArray other);

    /** As {@link #minimum(NDArray)}, with a scalar. */
    NDArray minimum(double other);

    /** As {@link #minimum(NDArray)}, with a scalar. */
    NDArray minimum(long other);

    /** Returns, element by element, the angle of the point ({@code other}, this). */
    NDArray atan2(NDArray other);

    /** As {@link #atan2(NDArray)}, with a scalar. */
    NDArray atan2(double other);

    /** Returns, element by element, this magnitude with the sign of {@code other}. */
    NDArray copysign(NDArray other);

    /** As {@link #copysign(NDArray)}, with a scalar. */
    NDArray copysign(double other);

    /** Returns, element by element, {@code sqrt(x * x + y * y)} without overflow on the way. */
    NDArray hypot(NDArray other);

    /** As {@link #hypot(NDArray)}, with a scalar. */
    NDArray hypot(double other);

    /** Returns, element by element, {@code log(exp(x) + exp(y))} without overflow on the way. */
    NDArray logaddexp(NDArray other);

    /** As {@link #logaddexp(NDArray)}, with a scalar. */
    NDArray logaddexp(double other);

    /** Returns, element by element, the next representable value in the direction of {@code other}. */
    NDArray nextafter(NDArray other);

    /** As {@link #nextafter(NDArray)}, with a scalar. */
    NDArray nextafter(double other);

    /** Returns, element by element, whether the values are equal. */
    NDArray equal(NDArray other);

    /** As {@link #equal(NDArray)}, with a scalar. */
    NDArray equal(double other);

    /** As {@link #equal(NDArray)}, with a scalar. */
    NDArray equal(long other);

    /** Returns, element by element, whether the values differ. */
    NDArray notEqual(NDArray other);

    /** As {@link #notEqual(NDArray)}, with a scalar. */
    NDArray notEqual(double other);

    /** As {@link #notEqual(NDArray)}, with a scalar. */
    NDArray notEqual(long other);

    /** Returns, element by element, whether this value is less. */
    NDArray less(NDArray other);

    /** As {@link #less(NDArray)}, with a scalar. */
    NDArray less(double other);

    /** As {@link #less(NDArray)}, with a scalar. */
    NDArray less(long other);

    /** Returns, element by element, whether this value is less or equal. */
    NDArray lessEqual(NDArray other);

    /** As {@link #lessEqual(NDArray)}, with a scalar. */
    NDArray lessEqual(double other);

    /** As {@link #lessEqual(NDArray)}, with a scalar. */
    NDArray lessEqual(long other);

    /** Returns, element by element, whether this value is greater. */
    NDArray greater(NDArray other);

    /** As {@link #greater(NDArray)}, with a scalar. */
    NDArray greater(double other);

    /** As {@link #greater(NDArray)}, with a scalar. */
    NDArray greater(long other);

    /** Returns, element by element, whether this value is greater or equal. */
    NDArray greaterEqual(NDArray other);

    /** As {@link #greaterEqual(NDArray)}, with a scalar. */
    NDArray greaterEqual(double other);

    /** As {@link #greaterEqual(NDArray)}, with a scalar. */
    NDArray greaterEqual(long other);

    /** Returns, element by element, the bitwise and. */
    NDArray bitwiseAnd(NDArray other);

    /** As {@link #bitwiseAnd(NDArray)}, with a scalar. */
    NDArray bitwiseAnd(long other);

    /** Returns, element by element, the bitwise or. */
    NDArray bitwiseOr(NDArray other);

    /** As {@link #bitwiseOr(NDArray)}, with a scalar. */
    NDArray bitwiseOr(long other);

    /** Returns, element by element, the bitwise exclusive or. */
    NDArray bitwiseXor(NDArray other);

    /** As {@link #bitwiseXor(NDArray)}, with a scalar. */
    NDArray bitwiseXor(long other);

    /**
     * Returns, element by element, the bits shifted left; a count that is negative or past the width shifts all out.
     */
    NDArray bitwiseLeftShift(NDArray other);

    /** As {@link #bitwiseLeftShift(NDArray)}, with a scalar. */
    NDArray bitwiseLeftShift(long other);

    /**
     * Returns, element by element, the bits shifted right, keeping the sign; a count that is negative or past the width
     * shifts all out.
     */
    NDArray bitwiseRightShift(NDArray other);

    /** As {@link #bitwiseRightShift(NDArray)}, with a scalar. */
    NDArray bitwiseRightShift(long other);

    /** Returns, element by element, whether both values are non-zero. */
    NDArray logicalAnd(NDArray other);

    /** As {@link #logicalAnd(NDArray)}, with a scalar. */
    NDArray logicalAnd(boolean other);

    /** Returns, element by element, whether either value is non-zero. */
    NDArray logicalOr(NDArray other);

    /** As {@link #logicalOr(NDArray)}, with a scalar. */
    NDArray logicalOr(boolean other);

    /** Returns, element by element, whether exactly one value is non-zero. */
    NDArray logicalXor(NDArray other);

    /** As {@link #logicalXor(NDArray)}, with a scalar. */
    NDArray logicalXor(boolean other);

    /** Returns, element by element, the absolute value. */
    NDArray abs();

    /** Returns, element by element, the inverse cosine. */
    NDArray acos();

    /** Returns, element by element, the inverse hyperbolic cosine. */
    NDArray acosh();

    /** Returns, element by element, the inverse sine. */
    NDArray asin();

    /** Returns, element by element, the inverse hyperbolic sine. */
    NDArray asinh();

    /** Returns, element by element, the inverse tangent. */
    NDArray atan();

    /** Returns, element by element, the inverse hyperbolic tangent. */
    NDArray atanh();

    /** Returns, element by element, the complement of every bit; for booleans, the logical negation. */
    NDArray bitwiseInvert();

    /** Returns, element by element, the smallest whole number that is not less. */
    NDArray ceil();

    /** Returns, element by element, the cosine. */
    NDArray cos();

    /** Returns, element by element, the hyperbolic cosine. */
    NDArray cosh();

    /** Returns, element by element, e raised to the power. */
    NDArray exp();

    /** Returns, element by element, {@code exp(x) - 1}, accurate near zero. */
    NDArray expm1();

    /** Returns, element by element, the largest whole number that is not greater. */
    NDArray floor();

    /** Returns, element by element, whether the value is neither infinite nor NaN. */
    NDArray isfinite();

    /** Returns, element by element, whether the value is infinite. */
    NDArray isinf();

    /** Returns, element by element, whether the value is NaN. */
    NDArray isnan();

    /** Returns, element by element, the natural logarithm. */
    NDArray log();

    /** Returns, element by element, {@code log(1 + x)}, accurate near zero. */
    NDArray log1p();

    /** Returns, element by element, the base-2 logarithm. */
    NDArray log2();

    /** Returns, element by element, the base-10 logarithm. */
    NDArray log10();

    /** Returns, element by element, whether the value is zero. */
    NDArray logicalNot();

    /** Returns, element by element, {@code -x}. */
    NDArray negative();

    /** Returns, element by element, {@code +x}. */
    NDArray positive();

    /** Returns, element by element, {@code 1 / x}, in the type of this array. */
    NDArray reciprocal();

    /** Returns, element by element, the nearest whole number, ties to even. */
    NDArray round();

    /** Returns, element by element, -1, 0, 1 or NaN. */
    NDArray sign();

    /** Returns, element by element, whether the sign bit is set. */
    NDArray signbit();

    /** Returns, element by element, the sine. */
    NDArray sin();

    /** Returns, element by element, the hyperbolic sine. */
    NDArray sinh();

    /** Returns, element by element, the square root. */
    NDArray sqrt();

    /** Returns, element by element, {@code x * x}. */
    NDArray square();

    /** Returns, element by element, the tangent. */
    NDArray tan();

    /** Returns, element by element, the hyperbolic tangent. */
    NDArray tanh();

    /** Returns, element by element, the whole part. */
    NDArray trunc();
}
