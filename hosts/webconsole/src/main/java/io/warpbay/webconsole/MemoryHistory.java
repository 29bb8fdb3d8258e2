package io.warpbay.webconsole;

import io.warpbay.report.TenantService;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tenants' memory over the last hour. */
final class MemoryHistory {
    static final Duration INTERVAL = Duration.ofSeconds(2);
    private static final int SAMPLES = (int) Duration.ofHours(1).dividedBy(INTERVAL);

    private final Deque<Map<String, Long>> samples = new ArrayDeque<>();

    synchronized void add(List<TenantService.Usage> usage) {
        samples.add(sampleOf(usage));
        if (samples.size() > SAMPLES) {
            samples.remove();
        }
    }

    /** Returns the bytes of each tenant on each device, from the oldest sample to the present. */
    synchronized SortedMap<String, long[]> seriesUntil(List<TenantService.Usage> now) {
        List<Map<String, Long>> all =
                Stream.concat(samples.stream(), Stream.of(sampleOf(now))).toList();
        SortedMap<String, long[]> series = new TreeMap<>();
        all.stream()
                .flatMap(sample -> sample.keySet().stream())
                .distinct()
                .forEach(name -> series.put(
                        name,
                        all.stream()
                                .mapToLong(sample -> sample.getOrDefault(name, 0L))
                                .toArray()));
        return series;
    }

    static String nameOf(TenantService.Usage usage) {
        return usage.tenant() + " on " + usage.device();
    }

    private static Map<String, Long> sampleOf(List<TenantService.Usage> usage) {
        return usage.stream()
                .collect(Collectors.toMap(MemoryHistory::nameOf, TenantService.Usage::usedBytes, Long::sum));
    }
}
