package io.warpbay.device;

import io.warpbay.WarpbayException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A call into NVIDIA's driver or one of its libraries failed. */
public final class CudaException extends WarpbayException {
    private static final long serialVersionUID = 1;

    private final String call;
    private final int code;
    private final String codeName;
    private final String description;
    private final @Nullable String device;
    private final String driverLog;

    /** Creates an exception for the status that {@code call} returned. */
    public CudaException(String call, int code, String codeName, String description) {
        this(call, code, codeName, description, null, List.of());
    }

    /** Creates one that also knows the device's id, and what the driver logged. */
    public CudaException(
            String call,
            int code,
            String codeName,
            String description,
            @Nullable String device,
            List<String> driverLog) {
        super(call + " failed with " + codeName + " (" + code + ")" + (device == null ? "" : " on " + device) + ": "
                + description + (driverLog.isEmpty() ? "" : " [driver: " + String.join("; ", driverLog) + "]"));
        this.call = call;
        this.code = code;
        this.codeName = codeName;
        this.description = description;
        this.device = device;
        this.driverLog = String.join("\n", driverLog);
    }

    /** Returns the native function that reported the failure or, in the synchronous mode, the operation at fault. */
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

    /** Returns what the status means. */
    public String description() {
        return description;
    }

    /** Returns the id of the device, if the call was for one. */
    public Optional<String> device() {
        return Optional.ofNullable(device);
    }

    /**
     * Returns the lines that the driver logged for this failure. Drivers from CUDA 12.9 on keep some, whether or not
     * logs are forwarded.
     */
    public List<String> driverLog() {
        return driverLog.lines().toList();
    }
}
