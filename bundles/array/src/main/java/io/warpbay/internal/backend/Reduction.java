package io.warpbay.internal.backend;

/** The reductions that a device implements. All but the last two give the type that they are given. */
public enum Reduction {
    SUM,
    MEAN,
    PROD,
    MIN,
    MAX,
    /** By the lambda of the program's last step. */
    FOLD,
    ARGMIN,
    ARGMAX;

    /** Tells whether the result is a position, as an int64. */
    public boolean findsPosition() {
        return this == ARGMIN || this == ARGMAX;
    }
}
