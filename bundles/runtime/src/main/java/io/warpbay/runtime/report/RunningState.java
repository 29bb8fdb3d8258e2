package io.warpbay.runtime.report;

import static java.util.Objects.requireNonNull;

import io.warpbay.device.Device;
import io.warpbay.internal.host.DeviceOrder;
import io.warpbay.internal.runtime.LibraryState;
import io.warpbay.internal.runtime.Selection;
import io.warpbay.internal.runtime.ToolkitSlot;
import io.warpbay.internal.worker.Supervisor;
import io.warpbay.report.Report;
import io.warpbay.runtime.choice.KnownDefects;
import io.warpbay.toolkit.ToolkitOffer;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is running.
 *
 * @param selection the outcome of the last choice that took effect
 * @param slot the toolkit's slot, once the services that follow from it are registered
 * @param unmet what was asked for, and is not in force
 */
public record RunningState(Selection selection, @Nullable ToolkitSlot slot, List<String> unmet) {
    /** {@code hung} has a sentence for each call that has overstayed. */
    public Report describe(List<Device> devices, List<LibraryState> libraries, List<String> hung) {
        Map<String, String> failures = slot == null ? Map.of() : slot.failures();
        Selection now = selection.afterFailures(failures.values());
        Optional<Report.Worker> worker =
                Optional.ofNullable(slot).flatMap(ToolkitSlot::supervisor).map(Supervisor::describe);
        boolean isDown = worker.filter(each -> each.state() != Report.Worker.State.RUNNING)
                .isPresent();
        boolean asAsked = unmet.isEmpty()
                && (now.gpuProblem().isEmpty() || now.settings().device().equals("cpu"));
        Report.Condition condition = !failures.isEmpty()
                        || isDown
                        || !hung.isEmpty()
                        || now.defaultDevice().isEmpty()
                ? Report.Condition.FAILED
                : asAsked ? Report.Condition.AS_ASKED : Report.Condition.DEGRADED;
        List<Report.Library> described = libraries.stream()
                .map(library -> library.describe(now, failures.keySet()))
                .sorted(Comparator.comparing(Report.Library::name))
                .toList();
        List<String> inUse = described.stream()
                .filter(Report.Library::active)
                .map(Report.Library::name)
                .toList();
        List<String> defects = now.active()
                .map(toolkit -> KnownDefects.notesOn(toolkit, inUse))
                .orElse(List.of());
        return new Report(
                condition,
                now.driver().driver(),
                devices.stream().sorted(DeviceOrder.LISTED).toList(),
                now.gpuProblem(),
                selection.toolkit(),
                selection.active().flatMap(active -> active.binary(ToolkitOffer.CUDART)),
                selection.active().flatMap(active -> active.binary(ToolkitOffer.NVRTC)),
                now.candidates(),
                Stream.of(
                                hung,
                                worker.flatMap(RunningState::whyDown).stream().toList(),
                                unmet,
                                worker.map(RunningState::restartsOf).orElse(List.of()),
                                now.notes(),
                                defects)
                        .flatMap(List::stream)
                        .toList(),
                described,
                now.settings().shown(),
                now.driver().gpus().stream()
                        .filter(gpu -> failures.containsKey(gpu.id()))
                        .map(gpu -> new Report.FailedGpu(gpu.id(), gpu.name(), requireNonNull(failures.get(gpu.id()))))
                        .toList(),
                worker);
    }

    private static Optional<String> whyDown(Report.Worker worker) {
        return switch (worker.state()) {
            case RUNNING -> Optional.empty();
            case SUSPENDED -> Optional.of("The GPUs are suspended, with their arrays in host memory; resume them.");
            case RESTARTING -> Optional.of("The GPU's worker process is being restarted.");
        };
    }

    private static List<String> restartsOf(Report.Worker worker) {
        List<String> notes = new ArrayList<>();
        long number = worker.restarts() - worker.recent().size();
        for (Report.Restart restart : worker.recent()) {
            notes.add("Restart " + ++number + " of the GPU's worker process, at "
                    + restart.time().truncatedTo(ChronoUnit.SECONDS) + ": " + restart.cause() + ".");
        }
        return notes;
    }
}
