package io.warpbay.webconsole;

import static io.warpbay.webconsole.Widgets.row;
import static io.warpbay.webconsole.Widgets.section;
import static io.warpbay.webconsole.Widgets.table;

import io.warpbay.report.Report;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;

/** The page's content. Trouble comes first. */
record Page(Report report, MemoryChart memory, SortedMap<String, Boolean> switches, long dropped) {
    /** Returns the id of a log's switch. */
    static String idOfSwitch(String name) {
        return "log-" + name;
    }

    /** Takes why the operator's last change was refused, which the report may tell too. */
    Html render(Optional<String> refusal) {
        return Html.of(
                "%s",
                Stream.of(
                        refusal.filter(text -> !text.equals(report.summary()))
                                .map(Widgets::alarm)
                                .orElse(Html.NOTHING),
                        summary(),
                        Html.of("%s", memory.excesses().map(text -> Html.of("<p class='warning'>%s</p>", text))),
                        Html.of(
                                "%s",
                                report.notes().stream()
                                        .filter(note ->
                                                !note.equals(report.summary()) && !refusal.equals(Optional.of(note)))
                                        .map(note -> Html.of("<p>%s</p>", note))),
                        section("Devices", devices()),
                        report.worker()
                                .map(worker -> section("Worker process", worker(worker)))
                                .orElse(Html.NOTHING),
                        section("Memory by tenant", memory.draw()),
                        section("Toolkits, best first", new ToolkitList(report).render()),
                        section("Libraries", libraries()),
                        section("Logs", logs())));
    }

    private Html summary() {
        return switch (report.condition()) {
            case FAILED -> Widgets.alarm(report.summary());
            case DEGRADED -> Html.of("<p class='warning' role='alert'>%s</p>", report.summary());
            case AS_ASKED -> Html.of("<p class='fine'>%s</p>", report.summary());
        };
    }

    private Html devices() {
        return table(
                "devices",
                List.of("Device", "Name", "State", "Capability", "Memory"),
                Stream.concat(
                        report.failedGpus().stream().map(gpu -> row(true, gpu.id(), gpu.name(), "failed", "", "")),
                        report.devices().stream()
                                // A GPU's service goes a moment after its failure.
                                .filter(device -> report.failedGpus().stream()
                                        .noneMatch(gpu -> gpu.id().equals(device.id())))
                                .map(device -> row(
                                        false,
                                        device.id(),
                                        device.name(),
                                        "usable",
                                        device.capability()
                                                .map(Object::toString)
                                                .orElse(""),
                                        MemoryChart.bytes(device.totalBytes())))));
    }

    private static Html worker(Report.Worker worker) {
        return Html.of(
                "<p id='worker'>It is %s. Restarts: %s. %s</p>%s",
                worker.state().name().toLowerCase(Locale.ROOT),
                worker.restarts(),
                worker.state() == Report.Worker.State.SUSPENDED
                        ? Widgets.button("resume", "", "Resume")
                        : Widgets.button("suspend", "", "Suspend"),
                worker.recent().stream()
                        .flatMap(restart -> restart.crashLog().stream())
                        .map(log -> Html.of("<details><summary>A crash log</summary><pre>%s</pre></details>", log)));
    }

    private Html libraries() {
        return table(
                "libraries",
                List.of("Library", "State", "Why"),
                report.libraries().stream()
                        .map(library -> row(
                                false,
                                library.name(),
                                library.active() ? "active" : library.pending() ? "to be downloaded" : "not active",
                                library.reason())));
    }

    private Html logs() {
        return Html.of(
                "<p id='logs'>%s</p><p>%s messages have been dropped.</p>",
                switches.entrySet().stream()
                        .map(each -> Html.of(
                                "<button form='%s' id='%s' name='%s' value='%s' aria-pressed='%s'>%s</button>",
                                Widgets.FORM,
                                idOfSwitch(each.getKey()),
                                each.getValue() ? "off" : "on",
                                each.getKey(),
                                each.getValue(),
                                each.getKey() + (each.getValue() ? ": on" : ": off"))),
                dropped);
    }
}
