package io.warpbay.onnx;

import io.warpbay.WarpbayException;

/** A model needs operators, attributes or types that Warpbay lacks. */
public final class UnsupportedModelException extends WarpbayException {
    private static final long serialVersionUID = 1;

    /** Takes the message, which names them all. */
    public UnsupportedModelException(String message) {
        super(message);
    }
}
