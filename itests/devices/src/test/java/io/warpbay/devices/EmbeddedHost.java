package io.warpbay.devices;

import io.warpbay.embed.Warpbay;
import io.warpbay.report.Report;
import io.warpbay.report.ReportService;
import io.warpbay.testkit.TestHost;
import io.warpbay.testkit.TestScopes;
import java.nio.file.Path;
import java.util.Optional;

/** The one Warpbay that the tests share, started as a program starts it. */
public final class EmbeddedHost implements TestHost {
    private final Warpbay warpbay = Warpbay.start();

    public EmbeddedHost() {
        Runtime.getRuntime().addShutdownHook(new Thread(warpbay::close));
    }

    @Override
    public <T> T service(Class<T> type) {
        return warpbay.service(type);
    }

    /** A toolkit may lack the libraries that are released apart from it. */
    @Override
    public Optional<String> whyAbsent(Class<?> type) {
        return service(ReportService.class).report().libraries().stream()
                .filter(library -> library.service().equals(type.getName())
                        && library.name().matches("cudnn|cutensor|custatevec"))
                .filter(library -> !library.active() && !library.pending())
                .map(Report.Library::reason)
                .findFirst();
    }

    /** Returns the list of what the process with NVIDIA's libraries has mapped. */
    public static Path mapsOfCudaProcess() {
        return Path.of(
                "/proc",
                TestScopes.service(ReportService.class)
                        .report()
                        .worker()
                        .map(worker -> "" + worker.pid().orElseThrow())
                        .orElse("self"),
                "maps");
    }
}
