package io.warpbay.console;

import static java.util.stream.Collectors.joining;

import io.warpbay.CudaVersion;
import io.warpbay.log.LogService;
import io.warpbay.report.Report;
import io.warpbay.report.ReportService;
import io.warpbay.report.TenantService;
import io.warpbay.toolkit.Preference;
import io.warpbay.toolkit.ToolkitService;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * The commands {@code warpbay:info}, {@code toolkits}, {@code use}, {@code suspend}, {@code resume}, {@code memory} and
 * {@code debug}, in Gogo and in Karaf's shell.
 */
@Component(service = Commands.class)
public final class Commands {
    private final ReportService reports;
    private final ToolkitService toolkits;
    private final TenantService tenants;
    private final LogService logs;

    /** Called by Declarative Services. */
    @Activate
    public Commands(
            @Reference ReportService reports,
            @Reference ToolkitService toolkits,
            @Reference TenantService tenants,
            @Reference LogService logs) {
        this.logs = logs;
        this.reports = reports;
        this.toolkits = toolkits;
        this.tenants = tenants;
    }

    /** Shows what is in use. */
    public String info() {
        Report report = reports.report();
        List<String> lines = new ArrayList<>();
        lines.add("Driver:  "
                + report.driver().map(driver -> "for CUDA " + driver.version()).orElse("none"));
        lines.add("Toolkit: " + report.toolkit().map(Report.Candidate::toString).orElse("none"));
        report.gpuProblem().ifPresent(problem -> lines.add("No GPU:  " + problem));
        report.devices().forEach(device -> lines.add("Device:  " + device.id() + ", " + device.name()));
        report.libraries()
                .forEach(library -> lines.add("Library: " + library.name()
                        + (library.active() ? ", active. " : ", not active. ") + library.reason()));
        report.worker()
                .ifPresent(worker -> lines.add("Worker:  "
                        + worker.state().name().toLowerCase(Locale.ROOT) + ", restarts: " + worker.restarts()));
        report.notes().forEach(note -> lines.add("Note:    " + note));
        return text(lines.stream());
    }

    /** Shows the toolkits on offer, best first. */
    public String toolkits() {
        Report report = reports.report();
        return text(report.candidates().stream()
                .map(each -> (report.toolkit().equals(Optional.of(each)) ? "* " : "  ") + each + ": "
                        + String.join(" ", each.reasons())));
    }

    /** Swaps to {@code auto}, {@code local}, a CUDA release or the toolkit in a folder. */
    public String use(String choice) {
        if (choice.strip().startsWith("-")) {
            throw new IllegalArgumentException(
                    "It has no options. Name auto, local, a CUDA release such as 12.9, or a toolkit's folder.");
        }
        return text(Stream.of("Using " + toolkits.swap(preferenceFor(choice.strip()))));
    }

    /** Lets go of the GPUs, with their arrays in host memory. */
    public String suspend() {
        toolkits.suspend();
        return "Suspended. The driver is free; resume brings the arrays back.";
    }

    /** Brings the arrays back to the GPUs. */
    public String resume() {
        toolkits.resume();
        return "Resumed.";
    }

    /** Shows each tenant's memory. */
    public String memory() {
        List<TenantService.Usage> all = tenants.usage();
        return all.isEmpty()
                ? "No tenant has any memory."
                : text(all.stream()
                        .map(usage -> usage.tenant() + " on " + usage.device() + ": " + usage.usedBytes()
                                + (usage.quotaBytes().isPresent()
                                        ? " of " + usage.quotaBytes().getAsLong()
                                        : "") + " bytes"));
    }

    /** Shows which logs are forwarded. */
    public String debug() {
        return text(
                logs.switches().entrySet().stream().map(each -> each.getKey() + (each.getValue() ? ": on" : ": off")));
    }

    /** Turns a log's switch {@code on} or {@code off}. */
    public String debug(String name, String state) {
        if (!state.strip().matches("(?i)on|off")) {
            throw new IllegalArgumentException("Write the switch's name, and then on or off");
        }
        logs.forward(name, state.strip().equalsIgnoreCase("on"));
        return debug();
    }

    private static Preference preferenceFor(String choice) {
        return switch (choice.toLowerCase(Locale.ROOT)) {
            case "auto" -> Preference.AUTOMATIC;
            case "local" -> new Preference(Optional.empty(), Optional.empty(), true, Optional.empty());
            default ->
                choice.matches("[\\d.]*") ? Preference.of(CudaVersion.parse(choice)) : Preference.of(Path.of(choice));
        };
    }

    /** A path or a setting must not start a line of its own, or steer the terminal. */
    private static String text(Stream<String> lines) {
        return lines.map(line -> line.replaceAll("\\p{Cntrl}", "?")).collect(joining(System.lineSeparator()));
    }
}
