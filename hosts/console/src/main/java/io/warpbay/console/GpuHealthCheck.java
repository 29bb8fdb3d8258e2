package io.warpbay.console;

import static java.util.stream.Collectors.joining;

import io.warpbay.WarpbayException;
import io.warpbay.report.Report;
import io.warpbay.report.ReportService;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.felix.hc.api.HealthCheck;
import org.apache.felix.hc.api.Result;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;

/**
 * Critical where arrays cannot run on the device that was meant for them; a warning where they run, but not as asked.
 */
record GpuHealthCheck(ReportService reports) implements HealthCheck {
    static ServiceRegistration<?> register(BundleContext context, ReportService reports) {
        return context.registerService(
                HealthCheck.class,
                new GpuHealthCheck(reports),
                FrameworkUtil.asDictionary(Map.of(NAME, "Warpbay", TAGS, "warpbay")));
    }

    @Override
    public Result execute() {
        try {
            Report report = reports.report();
            return new Result(
                    switch (report.condition()) {
                        case AS_ASKED -> Result.Status.OK;
                        case DEGRADED -> Result.Status.WARN;
                        case FAILED -> Result.Status.CRITICAL;
                    },
                    Stream.concat(Stream.of(report.summary()), report.notes().stream())
                            .distinct()
                            .collect(joining(" ")));
        } catch (WarpbayException e) {
            return new Result(Result.Status.CRITICAL, e.getMessage());
        }
    }
}
