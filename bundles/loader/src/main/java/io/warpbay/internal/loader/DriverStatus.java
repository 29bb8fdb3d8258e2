package io.warpbay.internal.loader;

import io.warpbay.report.Report;
import java.util.List;
import java.util.Optional;

/**
 * What the search for the driver found.
 *
 * @param driver the driver, if one loaded
 * @param gpus the visible GPUs
 * @param problem why there are none, and the way out
 * @param broken whether a GPU may well be there, so that the CPU must not stand in for it unasked
 */
public record DriverStatus(Optional<Report.Driver> driver, List<Gpu> gpus, Optional<String> problem, boolean broken) {
    /** The machine has no driver. */
    public static DriverStatus absent(String problem) {
        return new DriverStatus(Optional.empty(), List.of(), Optional.of(problem), false);
    }

    /** There is no telling what the machine has. */
    public static DriverStatus unusable(String problem) {
        return new DriverStatus(Optional.empty(), List.of(), Optional.of(problem), true);
    }
}
