package io.warpbay.internal.runtime;

import io.warpbay.device.Device;
import io.warpbay.internal.loader.DriverStatus;
import io.warpbay.report.Report;
import java.util.List;
import java.util.Optional;

/**
 * The outcome of the choice of toolkit. It is registered as a service after any {@link ActiveToolkit}.
 *
 * @param settings the settings that it was made with
 * @param driver the driver and its GPUs
 * @param candidates every toolkit on offer, best first
 * @param notes what else was decided, and why
 * @param active the first of them, if it is in use
 * @param defaultDevice the default device's id, if it can be used
 * @param gpuProblem why no GPU, or not the one that was asked for, can be used, and the way out
 */
public record Selection(
        Settings settings,
        DriverStatus driver,
        List<Report.Candidate> candidates,
        List<String> notes,
        Optional<ActiveToolkit> active,
        Optional<String> defaultDevice,
        Optional<String> gpuProblem) {
    /** Tells whether a device is the default one. */
    public boolean isDefault(Device device) {
        return defaultDevice.equals(Optional.of(device.id()));
    }
}
