package io.warpbay;

import org.jspecify.annotations.Nullable;

/**
 * A failure of the platform, a toolkit or a device. The message names the cause and the way out. Wrong arguments are
 * reported with the JDK's own exceptions instead.
 */
public class WarpbayException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Creates an exception with no underlying cause. */
    public WarpbayException(String message) {
        super(message);
    }

    /** Creates an exception that explains {@code cause}. */
    public WarpbayException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
