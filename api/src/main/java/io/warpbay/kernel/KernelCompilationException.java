package io.warpbay.kernel;

import io.warpbay.WarpbayException;

/** A kernel did not compile. The message holds the compiler's log, or the Java construct, with the lines at fault. */
public final class KernelCompilationException extends WarpbayException {
    private static final long serialVersionUID = 1;

    /** Creates an exception from the compiler's log. */
    public KernelCompilationException(String kernel, String log) {
        super("The kernel '" + kernel + "' does not compile:\n" + log.strip());
    }
}
