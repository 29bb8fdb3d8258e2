package io.warpbay.springboot;

import static java.util.Objects.requireNonNullElse;

import io.warpbay.device.Device;
import io.warpbay.embed.Warpbay;
import io.warpbay.report.Report;
import io.warpbay.report.ReportService;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Tells whether requests can be served, quickly also while a toolkit is downloaded. Its monitor guards the one report
 * under way.
 */
final class Readiness {
    /** Below the second that Kubernetes gives a probe. */
    private static final int PATIENCE_MILLIS = 700;

    private final ReportService reports;
    private CompletableFuture<Report> latest;

    Readiness(Warpbay warpbay) {
        reports = warpbay.service(ReportService.class);
        latest = ask();
    }

    State state() {
        try {
            return stateOf(current().get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS));
        } catch (TimeoutException e) {
            return new State("OUT_OF_SERVICE", Map.of("problem", "The toolkit is still being chosen or downloaded."));
        } catch (ExecutionException e) {
            return new State(
                    "DOWN",
                    Map.of(
                            "problem",
                            String.valueOf(requireNonNullElse(e.getCause(), e).getMessage())));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new State("UNKNOWN", Map.of());
        }
    }

    static State stateOf(Report report) {
        Map<String, Object> details = new LinkedHashMap<>();
        details.put("condition", report.condition().name());
        if (report.condition() != Report.Condition.AS_ASKED) {
            details.put("problem", report.summary());
        }
        report.toolkit().ifPresent(toolkit -> details.put("toolkit", toolkit.toString()));
        report.worker().ifPresent(worker -> details.put("worker", worker.state().name()));
        details.put("devices", report.devices().stream().map(Device::id).toList());
        details.put("notes", report.notes());
        boolean comesBack = report.worker()
                .filter(worker -> worker.state() != Report.Worker.State.RUNNING)
                .isPresent();
        return new State(
                report.condition() != Report.Condition.FAILED ? "UP" : comesBack ? "OUT_OF_SERVICE" : "DOWN", details);
    }

    private synchronized CompletableFuture<Report> current() {
        if (latest.isDone()) {
            latest = ask();
        }
        return latest;
    }

    private CompletableFuture<Report> ask() {
        return CompletableFuture.supplyAsync(reports::report, task -> {
            Thread thread = new Thread(task, "warpbay-health");
            thread.setDaemon(true);
            thread.start();
        });
    }

    /** A status by Spring's name, which Boot 3 and 4 share. */
    record State(String status, Map<String, Object> details) {}
}
