package io.warpbay.webconsole;

import io.warpbay.internal.host.CacheFiles;
import io.warpbay.report.Report;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The toolkits that are ready, with the others folded away. */
record ToolkitList(Report report) {
    /** The form's name for no toolkit in particular. */
    static final String AUTOMATIC = "auto";

    /** Names an offer in a form, so that no path from a browser is ever loaded. */
    static String idOf(Report.Candidate candidate) {
        return CacheFiles.nameFor(candidate.toString());
    }

    Html render() {
        Predicate<Report.Candidate> usable = Report.Candidate::usable;
        Predicate<Report.Candidate> isHere = candidate -> isInUse(candidate) || Files.exists(candidate.root());
        return Html.of(
                "%s%s%s%s",
                table("toolkits", select(usable.and(isHere))),
                folded("downloads", "that would be downloaded", select(usable.and(isHere.negate()))),
                folded("unusable", "that cannot be used here", select(usable.negate())),
                report.toolkit().isPresent()
                        ? Html.of("<p>%s</p>", Widgets.button("swap", AUTOMATIC, "Let Warpbay choose"))
                        : Html.NOTHING);
    }

    private List<Report.Candidate> select(Predicate<Report.Candidate> filter) {
        return report.candidates().stream().filter(filter).toList();
    }

    private Html folded(String id, String description, List<Report.Candidate> candidates) {
        return candidates.isEmpty()
                ? Html.NOTHING
                : Html.of(
                        "<details><summary>%s %s</summary>%s</details>",
                        candidates.size(), description, table(id, candidates));
    }

    private Html table(String id, List<Report.Candidate> candidates) {
        return Widgets.table(
                id,
                List.of("Toolkit", "Why", ""),
                candidates.stream()
                        .map(each -> Widgets.row(false, each, String.join(" ", each.reasons()), action(each))));
    }

    private Html action(Report.Candidate candidate) {
        if (isInUse(candidate)) {
            return Html.of("<b>In use</b>");
        }
        return candidate.usable() && report.toolkit().isPresent()
                ? Widgets.button("swap", idOf(candidate), "Swap")
                : Html.NOTHING;
    }

    private boolean isInUse(Report.Candidate candidate) {
        return report.toolkit().equals(Optional.of(candidate));
    }
}
