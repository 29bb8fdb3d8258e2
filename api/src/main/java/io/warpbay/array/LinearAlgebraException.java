package io.warpbay.array;

import io.warpbay.WarpbayException;

/** A matrix has no such factors or solution. This type itself stands for an iteration that does not converge. */
public class LinearAlgebraException extends WarpbayException {
    private static final long serialVersionUID = 1;

    /** Creates an exception whose message names the matrix and the way out. */
    public LinearAlgebraException(String message) {
        super(message);
    }
}
