package io.warpbay.micrometer;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.warpbay.embed.Warpbay;
import io.warpbay.report.Count;
import io.warpbay.report.ReportService;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Binds the meters of a running Warpbay. A thread reads its state now and then, so that no scrape waits for a driver or
 * a download.
 *
 * @since 1.1
 */
public final class WarpbayMetrics implements MeterBinder, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WarpbayMetrics.class);
    private static final Duration INTERVAL = Duration.ofSeconds(5);

    private final Warpbay warpbay;
    private final ReportService reports;
    private final Duration interval;
    private final List<Runnable> removals = new CopyOnWriteArrayList<>();
    private final ScheduledExecutorService reader = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "warpbay-metrics");
        thread.setDaemon(true);
        return thread;
    });

    /** Reads it every five seconds. Close this before Warpbay. */
    public WarpbayMetrics(Warpbay warpbay) {
        this(warpbay, INTERVAL);
    }

    /** Reads it at another interval. */
    public WarpbayMetrics(Warpbay warpbay, Duration interval) {
        this.warpbay = warpbay;
        this.interval = interval;
        reports = warpbay.service(ReportService.class);
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        Gauges gauges = new Gauges(warpbay, registry);
        List<Meter> counters = Stream.concat(
                        Stream.of(Count.values()).map(what -> counterOf(what).register(registry)),
                        Stream.of(FunctionCounter.builder("warpbay.worker.restarts", gauges, Gauges::restarts)
                                .description("Worker processes that were lost")
                                .register(registry)))
                .map(Meter.class::cast)
                .toList();
        Future<?> reading =
                reader.scheduleWithFixedDelay(() -> read(gauges), 0, interval.toNanos(), TimeUnit.NANOSECONDS);
        removals.add(() -> {
            reading.cancel(true);
            gauges.close();
            counters.forEach(registry::remove);
        });
    }

    /** Stops reading, and removes the meters. */
    @Override
    public void close() {
        reader.shutdownNow();
        removals.forEach(Runnable::run);
        removals.clear();
    }

    private FunctionCounter.Builder<ReportService> counterOf(Count what) {
        return switch (what) {
            case ALLOCATION_FAILURES -> counter(what, "memory.allocation.failures", "Arrays that found no memory");
            case COLLECTIONS -> counter(what, "memory.collections", "Full garbage collections that Warpbay asked for");
            case LAUNCHES -> counter(what, "kernel.launches", "Launches of kernels and graphs");
            case COMPILATIONS -> counter(what, "kernel.compilations", "Kernels that were compiled");
            case KERNEL_CACHE_HITS ->
                counter(what, "kernel.cache.hits", "Kernels that were found compiled on the disk");
            case SWAPS, SWAP_FAILURES ->
                counter(what, "toolkit.swaps", "Changes of the toolkit")
                        .tag("outcome", what == Count.SWAPS ? "success" : "failure");
            case DOWNLOADS -> counter(what, "toolkit.downloads", "Archives that were downloaded");
        };
    }

    private FunctionCounter.Builder<ReportService> counter(Count what, String name, String description) {
        return FunctionCounter.builder("warpbay." + name, reports, service -> (double) service.count(what))
                .description(description);
    }

    /** An exception would end all later readings. */
    private static void read(Gauges gauges) {
        try {
            gauges.read();
        } catch (RuntimeException e) {
            LOG.debug("Warpbay's state could not be read", e);
        }
    }
}
