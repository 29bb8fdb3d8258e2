package io.warpbay.webconsole;

import io.warpbay.internal.host.CacheFiles;
import io.warpbay.report.Report;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;

/**
 * The page's content.
 *
 * @param token what each form must send back
 */
record Page(Report report, Html memory, SortedMap<String, Boolean> switches, long dropped, String token) {
    /** Names an offer in a form, so that no path from a browser is ever loaded. */
    static String idOf(Report.Candidate candidate) {
        return CacheFiles.nameFor(candidate.toString());
    }

    Html render(Optional<String> failure) {
        return Html.of(
                "<div id='warpbay'><p class='statline ui-state-highlight'>%s</p>%s%s</div>",
                report.gpuProblem()
                        .or(() -> report.toolkit().map(toolkit -> "Using " + toolkit + "."))
                        .orElse(""),
                Stream.concat(
                        failure.stream().map(text -> Html.of("<p class='statline ui-state-error'>%s</p>", text)),
                        report.notes().stream().map(note -> Html.of("<p class='statline'>%s</p>", note))),
                Stream.of(
                        section(
                                "Devices",
                                table(
                                        "devices",
                                        List.of("Device", "Name", "Capability", "Memory"),
                                        report.devices().stream()
                                                .map(device -> List.of(
                                                        device.id(),
                                                        device.name(),
                                                        device.capability()
                                                                .map(Object::toString)
                                                                .orElse(""),
                                                        MemoryChart.bytes(device.totalBytes()))))),
                        report.worker().map(this::worker).orElse(Html.NOTHING),
                        section("Memory by tenant", memory),
                        section(
                                "Toolkits, best first",
                                table(
                                        "toolkits",
                                        List.of("Toolkit", "Why", ""),
                                        report.candidates().stream()
                                                .map(candidate -> List.of(
                                                        candidate,
                                                        String.join(" ", candidate.reasons()),
                                                        swap(candidate))))),
                        section(
                                "Libraries",
                                table(
                                        "libraries",
                                        List.of("Library", "State", "Why"),
                                        report.libraries().stream()
                                                .map(library -> List.of(
                                                        library.name(),
                                                        library.active()
                                                                ? "active"
                                                                : library.pending() ? "to be downloaded" : "not active",
                                                        library.reason())))),
                        section(
                                "Logs",
                                Html.of(
                                        "<p id='logs'>%s</p><p>%s messages have been dropped.</p>",
                                        switches.entrySet().stream()
                                                .map(each -> button(
                                                        each.getValue() ? "off" : "on",
                                                        each.getKey(),
                                                        each.getKey() + (each.getValue() ? ": on" : ": off"),
                                                        each.getValue())),
                                        dropped))));
    }

    private Html worker(Report.Worker worker) {
        return section(
                "Worker process",
                Html.of(
                        "<p id='worker'>It is %s. Restarts: %s. %s</p>%s",
                        worker.state().name().toLowerCase(Locale.ROOT),
                        worker.restarts(),
                        worker.state() == Report.Worker.State.SUSPENDED
                                ? button("resume", "", "Resume", false)
                                : button("suspend", "", "Suspend", false),
                        worker.recent().stream()
                                .flatMap(restart -> restart.crashLog().stream())
                                .map(log -> Html.of("<pre>%s</pre>", log))));
    }

    private Html swap(Report.Candidate candidate) {
        return report.toolkit().equals(Optional.of(candidate))
                ? Html.of("<b>In use</b>")
                : candidate.usable() && report.toolkit().isPresent()
                        ? button("swap", idOf(candidate), "Swap", false)
                        : Html.NOTHING;
    }

    private Html button(String action, String subject, String label, boolean marked) {
        return Html.of(
                "<span style='display:inline-block;margin:2px'><button form='%s' name='%s' value='%s' style='font-weight:%s'>%s</button></span>",
                "changes", action, subject, marked ? "bold" : "normal", label);
    }

    Html form() {
        return Html.of("<form id='changes' method='post'><input type='hidden' name='token' value='%s'></form>", token);
    }

    private static Html section(String title, Html content) {
        return Html.of(
                "<div class='ui-widget-header ui-corner-top buttonGroup' style='margin-top:1em;padding-left:8px;text-align:left'>%s</div>%s",
                title, content);
    }

    private static Html table(String id, List<String> headings, Stream<List<?>> rows) {
        return Html.of(
                "<table class='nicetable ui-widget' id='%s'><tr>%s</tr>%s</table>",
                id,
                headings.stream().map(heading -> Html.of("<th>%s</th>", heading)),
                rows.map(row -> Html.of("<tr>%s</tr>", row.stream().map(cell -> Html.of("<td>%s</td>", cell)))));
    }
}
