package io.warpbay.internal.worker;

import io.warpbay.report.Report;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The record of workers that were lost, and the delay before the next. Its monitor guards it. */
final class Restarts {
    private static final Logger LOG = LoggerFactory.getLogger(Restarts.class);
    private static final int MOST_KEPT = 8;
    private static final Duration FIRST_DELAY = Duration.ofMillis(250);
    private static final Duration LONGEST_DELAY = Duration.ofSeconds(32);

    private final Deque<Report.Restart> recent = new ArrayDeque<>();
    private long count;

    /** The workers in a row that have ended without having been of use. */
    private int futile;

    /** Notes and logs a loss, and returns how long to wait before the next start. */
    synchronized Duration add(String cause, Optional<String> crashLog, boolean wasOfUse) {
        futile = wasOfUse ? 0 : futile + 1;
        Duration delay = futile < 2 ? Duration.ZERO : FIRST_DELAY.multipliedBy(1L << Math.min(futile - 2, 16));
        delay = delay.compareTo(LONGEST_DELAY) > 0 ? LONGEST_DELAY : delay;
        count++;
        recent.add(new Report.Restart(Instant.now(), cause, crashLog));
        if (recent.size() > MOST_KEPT) {
            recent.remove();
        }
        LOG.error(
                "The GPU's worker process was lost: {}. Restart {} begins {}.{}",
                cause,
                count,
                delay.isZero() ? "now" : "in " + delay.toMillis() + " ms",
                crashLog.map(log -> " Its crash log begins:\n" + log.indent(2)).orElse(""));
        return delay;
    }

    synchronized Report.Worker describe(Report.Worker.State state, OptionalLong pid) {
        return new Report.Worker(state, pid, count, List.copyOf(recent));
    }
}
