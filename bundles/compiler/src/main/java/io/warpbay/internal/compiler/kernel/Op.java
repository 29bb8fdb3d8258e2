package io.warpbay.internal.compiler.kernel;

/**
 * The operations that a device implements. Unless one says otherwise, its operands have the same type. Every other
 * function of the API is composed of these.
 */
public enum Op {
    LOAD,
    /** The element that lies an int64 distance past the one that a {@link #LOAD} of the same input would read. */
    GATHER,
    /** The position that a {@link #LOAD} of the same input would read. */
    POSITION,
    CONSTANT,
    STORE,
    /** Stores a value that there is one of for each row. */
    STORE_ROW,
    CAST,
    /** The second operand where the first, a boolean, is true, and elsewhere the third. */
    WHERE,
    /** The first operand. The second is an int64, which if it is negative is noted in the flag that the third loads. */
    CHECK,
    /** A lambda's value for two operands, of which a function of one ignores the second. A third loads its flag. */
    CALL,

    /**
     * One value for each row of the first operand. The second is a constant: the float64 divisor of squares, or the
     * identity of a fold, whose flag a third loads.
     */
    REDUCE,
    /** A row's value, for each of its elements. */
    SPREAD,
    /** A reduction of its operands themselves, which a divisor follows if it adds up squares. */
    COMBINE,

    // Only in graphs. In a kernel they have become the layouts of loads and stores.
    VIEW,
    CONCAT,

    // What a library computes, from operands that are stored and keep their own shapes.
    /** The products of two stacks of matrices with the same leading axes. */
    MATMUL,

    /** The product of two matrices, with a vector added to each row. */
    LINEAR,

    /**
     * Attention from the queries, the transposed keys, the values and perhaps a bias, each with the axes of batch and
     * heads first. Constants follow: three factors and three divisors of the scores, a factor of the weights, and
     * perhaps what replaces a weight that is NaN. The result has its heads after its positions.
     */
    ATTENTION,

    // The second operand loads the first of ascending elements that lie side by side, and the third is their number.
    /** The number of those that come before a value. */
    SEARCH_LEFT,
    /** The number of those that do not come after a value. */
    SEARCH_RIGHT,

    // Last steps that reach a program's indexed memory. A negative position writes nothing.
    /** Writes the second operand to the position that the first gives. */
    PUT,
    /** As {@link #PUT}, adding to what is there. To half precision, it adds a float32. */
    PUT_SUM,
    /** As {@link #PUT}, keeping the lesser of two real values, or NaN. */
    PUT_MIN,
    /** As {@link #PUT_MIN}, keeping the greater. */
    PUT_MAX,

    // Random numbers. They use only exactly rounded arithmetic, so that all devices give the same bits.
    /** Philox2x32-10 of a uint64 counter, under the low half of a uint64 key. */
    PHILOX,
    // These take a uint64 of random bits, and then the distribution's float64 parameters.
    /** Normal with a mean of zero. Its deviation, and so its result, may also be a float32. */
    DRAW_NORMAL,
    DRAW_GAMMA,
    DRAW_POISSON,
    /** From the number of trials and the chance of each. */
    DRAW_BINOMIAL,

    // All that a device does with complex values, apart from loading, choosing and reducing them
    COMPLEX,
    REAL,
    IMAGINARY,

    // For all real types; for booleans, only the comparisons
    ADD,
    SUBTRACT,
    MULTIPLY,
    FLOOR_DIVIDE,
    REMAINDER,
    POW,
    MAXIMUM,
    MINIMUM,
    NEGATIVE,
    ABS,
    SIGN,
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_EQUAL,

    // For integers; for booleans, all but the shifts
    AND,
    OR,
    XOR,
    LEFT_SHIFT,
    RIGHT_SHIFT,

    // For floating-point types
    DIVIDE,
    ATAN2,
    COPYSIGN,
    HYPOT,
    LOGADDEXP,
    NEXTAFTER,
    ACOS,
    ACOSH,
    ASIN,
    ASINH,
    ATAN,
    ATANH,
    CEIL,
    COS,
    COSH,
    ERF,
    ERFC,
    ERFINV,
    EXP,
    EXPM1,
    FLOOR,
    GAMMALN,
    LOG,
    LOG1P,
    LOG2,
    LOG10,
    NDTR,
    NDTRI,
    ROUND,
    SIN,
    SINH,
    SQRT,
    TAN,
    TANH,
    TRUNC;

    /** Tells whether it writes to a program's indexed memory. */
    public boolean isPut() {
        return this == PUT || this == PUT_SUM || this == PUT_MIN || this == PUT_MAX;
    }

    /** Tells whether it gives random numbers. */
    public boolean isRandom() {
        return this == PHILOX
                || this == DRAW_NORMAL
                || this == DRAW_GAMMA
                || this == DRAW_POISSON
                || this == DRAW_BINOMIAL;
    }

    /** Tells whether a library computes it. */
    public boolean isLibraryCall() {
        return this == MATMUL || this == LINEAR || this == ATTENTION;
    }

    /** Tells whether it has no operands. */
    public boolean isLeaf() {
        return this == LOAD || this == POSITION || this == CONSTANT;
    }

    /** Tells whether it writes to an output. */
    public boolean isStore() {
        return this == STORE || this == STORE_ROW;
    }

    /** Tells whether the result is a boolean, whatever the operands are. */
    public boolean isComparison() {
        return this == EQUAL || this == NOT_EQUAL || this == LESS || this == LESS_EQUAL;
    }
}
