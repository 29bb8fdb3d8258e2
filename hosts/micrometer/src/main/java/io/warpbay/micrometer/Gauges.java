package io.warpbay.micrometer;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.warpbay.device.Device;
import io.warpbay.device.DeviceKind;
import io.warpbay.device.MemoryUsage;
import io.warpbay.embed.Warpbay;
import io.warpbay.monitor.GpuMonitor;
import io.warpbay.report.Report;
import io.warpbay.report.ReportService;
import io.warpbay.report.TenantService;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The gauges, whose rows come and go with devices and tenants. Its monitor guards the rows. */
final class Gauges implements AutoCloseable {
    /** Bounds the tags. Those with most memory are kept. */
    private static final int MOST_TENANTS = 100;

    private final Warpbay warpbay;
    private final MeterRegistry registry;
    private final Map<Name, MultiGauge> gauges = new EnumMap<>(Name.class);

    /** A gauge looks its value up here, and so stays registered while that changes. */
    private final Map<Row, Double> values = new ConcurrentHashMap<>();

    private volatile long restarts;
    private boolean closed;

    Gauges(Warpbay warpbay, MeterRegistry registry) {
        this.warpbay = warpbay;
        this.registry = registry;
    }

    double restarts() {
        return (double) restarts;
    }

    void read() {
        Map<Row, Double> now = new HashMap<>();
        Report.Condition condition = Report.Condition.FAILED;
        try {
            Report report = warpbay.service(ReportService.class).report();
            condition = report.condition();
            restarts = report.worker().map(Report.Worker::restarts).orElse(0L);
            now.put(new Row(Name.FAILED_GPUS, Tags.empty()), (double)
                    report.failedGpus().size());
            report.worker()
                    .ifPresent(worker -> now.put(
                            new Row(Name.WORKER_UP, Tags.empty()),
                            worker.state() == Report.Worker.State.RUNNING ? 1.0 : 0.0));
            readMemory(report, now);
            if (report.libraries().stream()
                    .anyMatch(library -> library.active() && library.service().equals(GpuMonitor.class.getName()))) {
                report.devices().stream()
                        .filter(device -> device.kind() != DeviceKind.CPU)
                        .forEach(gpu -> readSensors(gpu, now));
            }
        } finally {
            // What could not be read goes, and does not stay as it was.
            for (Report.Condition each : Report.Condition.values()) {
                now.put(
                        new Row(Name.CONDITION, Tags.of("condition", each.name().toLowerCase(Locale.ROOT))),
                        each == condition ? 1.0 : 0.0);
            }
            publish(now);
        }
    }

    @Override
    public synchronized void close() {
        publish(Map.of());
        closed = true;
    }

    private void readMemory(Report report, Map<Row, Double> now) {
        List<TenantService.Usage> tenants = warpbay.service(TenantService.class).usage();
        tenants.stream()
                .sorted(Comparator.comparingLong(TenantService.Usage::usedBytes).reversed())
                .limit(MOST_TENANTS)
                .forEach(usage -> {
                    Tags tags = Tags.of("device", usage.device(), "tenant", usage.tenant());
                    now.merge(new Row(Name.TENANT_USED, tags), (double) usage.usedBytes(), Double::sum);
                    usage.quotaBytes().ifPresent(bytes -> now.put(new Row(Name.TENANT_QUOTA, tags), (double) bytes));
                });
        for (Device device : report.devices()) {
            Tags tags = Tags.of("device", device.id());
            // Asking a GPU that is not in use would give it a context.
            MemoryUsage usage =
                    tenants.stream().anyMatch(each -> each.device().equals(device.id())) ? device.memory() : null;
            now.put(new Row(Name.MAX, tags), (double) device.totalBytes());
            now.put(new Row(Name.USED, tags), usage == null ? 0.0 : (double) usage.usedBytes());
            if (usage != null) {
                now.put(new Row(Name.CACHED, tags), (double) usage.cachedBytes());
                now.put(new Row(Name.FREE, tags), (double) usage.freeBytes());
            }
        }
    }

    private void readSensors(Device gpu, Map<Row, Double> now) {
        GpuMonitor.Reading reading = warpbay.service(GpuMonitor.class).read(gpu);
        Tags tags = Tags.of("device", gpu.id());
        reading.busyPercent().ifPresent(percent -> now.put(new Row(Name.GPU_USAGE, tags), percent / 100.0));
        reading.memoryBusyPercent()
                .ifPresent(percent -> now.put(new Row(Name.GPU_MEMORY_ACTIVITY, tags), percent / 100.0));
        reading.usedBytes().ifPresent(bytes -> now.put(new Row(Name.GPU_MEMORY, tags), (double) bytes));
        reading.celsius().ifPresent(celsius -> now.put(new Row(Name.GPU_TEMPERATURE, tags), (double) celsius));
        reading.watts().ifPresent(watts -> now.put(new Row(Name.GPU_POWER, tags), watts));
    }

    private synchronized void publish(Map<Row, Double> now) {
        if (closed) {
            return;
        }
        values.putAll(now);
        for (Name name : Name.values()) {
            List<MultiGauge.Row<?>> rows = now.keySet().stream()
                    .filter(row -> row.name == name)
                    .<MultiGauge.Row<?>>map(
                            row -> MultiGauge.Row.of(row.tags, () -> values.getOrDefault(row, Double.NaN)))
                    .toList();
            gauges.computeIfAbsent(
                            name,
                            unused -> MultiGauge.builder("warpbay." + name.meter)
                                    .baseUnit(name.unit)
                                    .description(name.description)
                                    .register(registry))
                    .register(rows);
        }
        values.keySet().retainAll(now.keySet());
    }

    private record Row(Name name, Tags tags) {}

    private enum Name {
        CONDITION("condition", null, "1 for the condition that Warpbay is in"),
        FAILED_GPUS("gpus.failed", null, "The GPUs that only a restart of the process brings back"),
        WORKER_UP("worker.running", null, "1 while the worker process serves calls"),
        USED("memory.used", "bytes", "What arrays occupy"),
        CACHED("memory.cached", "bytes", "What the pool keeps for reuse"),
        FREE("memory.free", "bytes", "What nobody has taken"),
        MAX("memory.max", "bytes", "What the device has"),
        TENANT_USED("tenant.memory.used", "bytes", "What a tenant's arrays occupy"),
        TENANT_QUOTA("tenant.memory.quota", "bytes", "What a tenant may have"),
        GPU_USAGE("gpu.usage", null, "The share of time in which a kernel ran"),
        GPU_MEMORY_ACTIVITY("gpu.memory.activity", null, "The share of time in which memory was read or written"),
        GPU_MEMORY("gpu.memory.used", "bytes", "What all processes occupy"),
        GPU_TEMPERATURE("gpu.temperature", "celsius", "The temperature of the chip"),
        GPU_POWER("gpu.power", "watts", "What the board draws");

        final String meter;
        final @Nullable String unit;
        final String description;

        Name(String meter, @Nullable String unit, String description) {
            this.meter = meter;
            this.unit = unit;
            this.description = description;
        }
    }
}
