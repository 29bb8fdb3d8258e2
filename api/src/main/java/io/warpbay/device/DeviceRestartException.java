package io.warpbay.device;

import io.warpbay.WarpbayException;
import org.jspecify.annotations.Nullable;

/**
 * With {@code warpbay.isolation=process}, the process that has the GPU was lost or is suspended. Either it happened
 * during the call, or the call has used an array that was lost then. The message has the cause. Work that starts again
 * from frozen arrays and the host's data can succeed.
 */
public final class DeviceRestartException extends WarpbayException {
    private static final long serialVersionUID = 1;

    /** Creates an exception whose cause, if there is one, is what the GPU has reported. */
    public DeviceRestartException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
