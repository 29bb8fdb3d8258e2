package io.warpbay.webconsole;

import static java.util.Objects.requireNonNull;

import io.warpbay.report.TenantService;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Draws the series with the highest peaks, and lists them all. */
record MemoryChart(SortedMap<String, long[]> series, List<TenantService.Usage> now) {
    private static final List<String> COLOURS =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9");
    private static final int LEFT = 80;
    private static final int TOP = 10;
    private static final int WIDTH = 640;
    private static final int HEIGHT = 130;

    static String bytes(long count) {
        int unit = Math.min(3, (Long.SIZE - 1 - Long.numberOfLeadingZeros(Math.max(1, count))) / 10);
        return unit == 0
                ? count + " B"
                : String.format(Locale.ROOT, "%.1f %siB", (double) count / (1L << (10 * unit)), "KMG".charAt(unit - 1));
    }

    /** Returns a sentence for each tenant that has more than a quota which was lowered meanwhile. */
    Stream<String> excesses() {
        return now.stream()
                .filter(MemoryChart::isOverQuota)
                .map(usage -> MemoryHistory.nameOf(usage)
                        + " has more than its quota, so its allocations fail until it has freed some.");
    }

    Html draw() {
        List<String> names = series.keySet().stream()
                .sorted(Comparator.comparingLong(this::peak).reversed())
                .toList();
        if (names.isEmpty()) {
            return Html.of("<p>No tenant has had any memory.</p>");
        }
        long highest = Math.max(1, peak(names.get(0)));
        return Html.of(
                """
                <svg viewBox="0 0 %s %s" style="width:100%%;max-width:46rem" role="img" aria-label="Memory by tenant over time" font-size="11">
                <path d="M%s %s v%s h%s" fill="none" stroke="#888"/>%s%s</svg>%s""",
                LEFT + WIDTH + TOP,
                3 * TOP + HEIGHT,
                LEFT,
                TOP,
                HEIGHT,
                WIDTH,
                Stream.of(
                        label(LEFT - 5, TOP + 5, "end", bytes(highest)),
                        label(LEFT - 5, TOP + HEIGHT, "end", "0"),
                        label(
                                LEFT,
                                HEIGHT + 25,
                                "start",
                                MemoryHistory.INTERVAL
                                                .multipliedBy(values(names.get(0)).length - 1)
                                                .toSeconds() + " s ago"),
                        label(LEFT + WIDTH, HEIGHT + 25, "end", "now")),
                IntStream.range(0, Math.min(names.size(), COLOURS.size()))
                        .mapToObj(i -> line(values(names.get(i)), highest, COLOURS.get(i))),
                Widgets.table(
                        "tenants",
                        List.of("Tenant", "Now", "Peak", "Quota"),
                        IntStream.range(0, names.size())
                                .mapToObj(
                                        i -> row(names.get(i), i < COLOURS.size() ? COLOURS.get(i) : "transparent"))));
    }

    private Html row(String name, String colour) {
        Optional<TenantService.Usage> usage = now.stream()
                .filter(each -> MemoryHistory.nameOf(each).equals(name))
                .findFirst();
        boolean isOver = usage.filter(MemoryChart::isOverQuota).isPresent();
        return Widgets.row(
                isOver,
                Html.of("<span style='color:%s'>&#9632;</span> %s", colour, name),
                bytes(usage.map(TenantService.Usage::usedBytes).orElse(0L)),
                bytes(peak(name)),
                usage.filter(each -> each.quotaBytes().isPresent())
                        .map(each -> bytes(each.quotaBytes().getAsLong()) + (isOver ? ", exceeded" : ""))
                        .orElse(""));
    }

    private static boolean isOverQuota(TenantService.Usage usage) {
        return usage.usedBytes() > usage.quotaBytes().orElse(Long.MAX_VALUE);
    }

    private static Html line(long[] values, long highest, String colour) {
        return Html.of(
                "<polyline fill='none' stroke-width='2' stroke='%s' points='%s'/>",
                colour,
                IntStream.range(0, values.length)
                        .mapToObj(i -> (LEFT + i * WIDTH / Math.max(1, values.length - 1)) + ","
                                + (TOP + HEIGHT - values[i] * HEIGHT / highest) + " "));
    }

    private static Html label(int x, int y, String anchor, String text) {
        return Html.of("<text x='%s' y='%s' text-anchor='%s'>%s</text>", x, y, anchor, text);
    }

    private long[] values(String name) {
        return requireNonNull(series.get(name));
    }

    private long peak(String name) {
        return LongStream.of(values(name)).max().orElse(0);
    }
}
