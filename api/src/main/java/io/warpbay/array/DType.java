package io.warpbay.array;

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

    /** Returns NumPy's name for the type, such as {@code float32}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
