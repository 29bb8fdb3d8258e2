package io.warpbay.internal.runtime;

import io.warpbay.internal.loader.DriverStatus;
import io.warpbay.report.Report;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The outcome of the choice of toolkit.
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
    /** Returns the candidate in use. */
    public Optional<Report.Candidate> toolkit() {
        return active.map(unused -> candidates.get(0));
    }

    /** Returns the outcome with only those candidates beside the first that are among some others too. */
    public Selection stillOffered(List<Report.Candidate> others) {
        Set<String> names =
                others.stream().map(Report.Candidate::toString).collect(Collectors.toCollection(HashSet::new));
        toolkit().ifPresent(inUse -> names.add(inUse.toString()));
        return new Selection(
                settings,
                driver,
                candidates.stream()
                        .filter(each -> names.contains(each.toString()))
                        .toList(),
                notes,
                active,
                defaultDevice,
                gpuProblem);
    }

    /** Returns the outcome as it stands after GPUs have failed for these reasons. */
    public Selection afterFailures(Collection<String> reasons) {
        return reasons.isEmpty()
                ? this
                : new Selection(
                        settings,
                        driver,
                        candidates,
                        notes,
                        active.filter(each -> each.gpus().size() > reasons.size()),
                        defaultDevice,
                        Optional.of(String.join(" ", reasons)));
    }
}
