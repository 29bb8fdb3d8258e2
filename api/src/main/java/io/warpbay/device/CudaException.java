package io.warpbay.device;

import io.warpbay.WarpbayException;

/** A call into NVIDIA's driver or one of its libraries failed. */
public final class CudaException extends WarpbayException {
    private static final long serialVersionUID = 1;

    private final String call;
    private final int code;
    private final String codeName;

    /** Creates an exception for the status that {@code call} returned. */
    public CudaException(String call, int code, String codeName, String explanation) {
        super(call + " failed with " + codeName + " (" + code + "): " + explanation);
        this.call = call;
        this.code = code;
        this.codeName = codeName;
    }

    /** Returns the native function that reported the failure. */
    public String call() {
        return call;
    }

    /** Returns the status, in the numbering of the library that {@link #call()} belongs to. */
    public int code() {
        return code;
    }

    /** Returns NVIDIA's name for the status, such as {@code CUDA_ERROR_ILLEGAL_ADDRESS}. */
    public String codeName() {
        return codeName;
    }
}
