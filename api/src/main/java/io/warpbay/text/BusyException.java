package io.warpbay.text;

import io.warpbay.WarpbayException;

/** A text was turned away because too many wait. It can succeed later. */
public final class BusyException extends WarpbayException {
    private static final long serialVersionUID = 1;

    /** Takes the message, which names the limit. */
    public BusyException(String message) {
        super(message);
    }
}
