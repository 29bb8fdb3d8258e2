package io.warpbay.runtime;

import static java.util.stream.Collectors.joining;

import io.warpbay.CudaVersion;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.report.Report;
import io.warpbay.toolkit.ToolkitOffer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The outcome of trying toolkits in the order of their rank.
 *
 * @param winner what was made of the first that passed
 * @param verdicts every offer, the winner first
 * @param notes the failures on the way, and what else the user should know
 */
record Contest<T>(Optional<T> winner, List<Verdict> verdicts, List<String> notes) {
    private static final Logger LOG = LoggerFactory.getLogger(Contest.class);
    private static final int MOST_EXPLAINED = 3;

    /** Only offers that the ranking accepts are tried, so a pin never gives way to another release. */
    @SuppressWarnings("ReferenceEquality")
    static <T> Contest<T> hold(Ranking ranking, List<Offered> offers, Trial<T> trial) {
        List<Offered> left = new ArrayList<>(offers);
        List<Verdict> failed = new ArrayList<>();
        while (true) {
            List<Verdict> verdicts = new ArrayList<>(ranking.rank(left));
            if (verdicts.isEmpty() || !verdicts.get(0).usable()) {
                verdicts.addAll(0, failed);
                return new Contest<>(Optional.empty(), verdicts, List.of());
            }
            Offered best = verdicts.get(0).offered();
            try {
                T winner = trial.run(best);
                verdicts.addAll(failed);
                Stream<String> failures =
                        failed.stream().limit(MOST_EXPLAINED).map(each -> "A better toolkit failed. " + explain(each));
                Stream<String> warnings = ranking.warnings(best.offer()).stream()
                        .map(each -> "CUDA " + best.offer().version().orElseThrow() + ": " + each);
                List<String> notes = Stream.concat(failures, warnings).toList();
                notes.forEach(note -> LOG.warn("{}", Settings.printable(note)));
                return new Contest<>(Optional.of(winner), verdicts, notes);
            } catch (CancellationException e) {
                throw e;
            } catch (IOException | RuntimeException | LinkageError e) {
                LOG.debug("The toolkit in {} failed", best.offer().root(), e);
                // Not by equals: Java 17 would keep the API's class loader for a record's (JDK-8078641).
                left.removeIf(each -> each == best);
                failed.add(new Verdict(best, false, List.of(String.valueOf(e.getMessage()))));
            }
        }
    }

    List<Report.Candidate> candidates() {
        return verdicts.stream().map(Verdict::toCandidate).toList();
    }

    /** Gives the reasons of the offers that came closest, each after a space. */
    String whyNone(Optional<CudaVersion> pinned) {
        List<Verdict> relevant = verdicts.stream()
                .filter(each -> !each.offered().downloaded()
                        || pinned.isEmpty()
                        || each.offered().offer().version().equals(pinned))
                .toList();
        return Stream.concat(
                        relevant.stream()
                                .filter(each -> !each.offered().downloaded())
                                .limit(MOST_EXPLAINED),
                        relevant.stream()
                                .filter(each -> each.offered().downloaded())
                                .limit(1))
                .map(each -> " " + explain(each))
                .collect(joining());
    }

    private static String explain(Verdict verdict) {
        ToolkitOffer offer = verdict.offered().offer();
        return offer.version().map(version -> "CUDA " + version + " in ").orElse("") + offer.root() + ": "
                + String.join(" ", verdict.reasons());
    }

    /** Makes an offer ready for use, or throws the reason as whole sentences. */
    interface Trial<T> {
        T run(Offered offered) throws IOException;
    }
}
