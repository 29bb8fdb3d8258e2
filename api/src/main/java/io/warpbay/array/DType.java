package io.warpbay.array;

import java.math.BigInteger;
import java.util.Locale;

/** The type of an array's elements. */
public enum DType {
    /** True or false, in one byte. */
    BOOL(1),
    /** Signed 8-bit integers. */
    INT8(1),
    /** Signed 16-bit integers. */
    INT16(2),
    /** Signed 32-bit integers. */
    INT32(4),
    /** Signed 64-bit integers. */
    INT64(8),
    /** Unsigned 8-bit integers. */
    UINT8(1),
    /** Unsigned 16-bit integers. */
    UINT16(2),
    /** Unsigned 32-bit integers. */
    UINT32(4),
    /** Unsigned 64-bit integers. */
    UINT64(8),
    /** IEEE 754 half precision. */
    FLOAT16(2),
    /** The upper half of a float32: its range, with 8 bits of precision. */
    BFLOAT16(2),
    /** IEEE 754 single precision. */
    FLOAT32(4),
    /** IEEE 754 double precision. */
    FLOAT64(8),
    /** Pairs of float32, the real part first. */
    COMPLEX64(8),
    /** Pairs of float64, the real part first. */
    COMPLEX128(16);

    private final int bytes;

    DType(int bytes) {
        this.bytes = bytes;
    }

    /** Returns the size of one element. */
    public int bytes() {
        return bytes;
    }

    /** Tells whether this is a real floating-point type. */
    public boolean isFloating() {
        return this == FLOAT32 || this == FLOAT64 || this == FLOAT16 || this == BFLOAT16;
    }

    /** Tells whether this is a complex type. */
    public boolean isComplex() {
        return this == COMPLEX64 || this == COMPLEX128;
    }

    /** Tells whether this is an integer type, signed or not. {@link #BOOL} is none. */
    public boolean isInteger() {
        return this != BOOL && !isFloating() && !isComplex();
    }

    /** Tells whether this is an unsigned integer type. */
    public boolean isUnsigned() {
        return this == UINT8 || this == UINT16 || this == UINT32 || this == UINT64;
    }

    /**
     * Returns the narrowest type that holds the values of both, by NumPy 2's rules. Where none does, that is float64.
     */
    public DType resultType(DType other) {
        if (this == other || other == BOOL) {
            return this;
        }
        if (this == BOOL) {
            return other;
        }
        if (isComplex() || other.isComplex()) {
            return part().resultType(other.part()) == FLOAT64 ? COMPLEX128 : COMPLEX64;
        }
        DType wider = bytes > other.bytes ? this : other;
        if (isFloating() || other.isFloating()) {
            return wider.isFloating() && bytes != other.bytes ? wider : doubled(wider, FLOAT16, FLOAT32, FLOAT64);
        }
        return isUnsigned() == other.isUnsigned() || (!wider.isUnsigned() && bytes != other.bytes)
                ? wider
                : doubled(wider, INT16, INT32, INT64);
    }

    /** Tells whether this type promotes to another. */
    public boolean canCast(DType to) {
        return resultType(to) == to;
    }

    /** Describes a floating-point type, or the parts of a complex one. */
    public FloatInfo finfo() {
        return switch (part()) {
            case FLOAT16 -> new FloatInfo(0x1p-10, 65504, 0x1p-14);
            case BFLOAT16 -> new FloatInfo(0x1p-7, 0x1.fep127, Float.MIN_NORMAL);
            case FLOAT32 -> new FloatInfo(Math.ulp(1f), Float.MAX_VALUE, Float.MIN_NORMAL);
            case FLOAT64 -> new FloatInfo(Math.ulp(1.0), Double.MAX_VALUE, Double.MIN_NORMAL);
            default -> throw new IllegalArgumentException("finfo is for floating-point types, not " + this);
        };
    }

    /** Describes an integer type. */
    public IntegerInfo iinfo() {
        if (!isInteger()) {
            throw new IllegalArgumentException("iinfo is for integer types, not " + this);
        }
        BigInteger end = BigInteger.ONE.shiftLeft(bytes * Byte.SIZE - (isUnsigned() ? 0 : 1));
        return new IntegerInfo(isUnsigned() ? BigInteger.ZERO : end.negate(), end.subtract(BigInteger.ONE));
    }

    /** Returns NumPy's name for the type, such as {@code float32}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private DType part() {
        return this == COMPLEX64 ? FLOAT32 : this == COMPLEX128 ? FLOAT64 : this;
    }

    private static DType doubled(DType type, DType two, DType four, DType eight) {
        return switch (type.bytes) {
            case 1 -> two;
            case 2 -> four;
            case 4 -> eight;
            default -> FLOAT64;
        };
    }

    /**
     * The limits of a floating-point type.
     *
     * @param eps the distance from one to the next greater value
     * @param max the greatest finite value, whose negative is the least
     * @param smallestNormal the least positive value that has all digits
     */
    public record FloatInfo(double eps, double max, double smallestNormal) {}

    /** The least and the greatest value of an integer type. */
    public record IntegerInfo(BigInteger min, BigInteger max) {}
}
