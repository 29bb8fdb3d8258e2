package io.warpbay.webconsole;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.report.TenantService;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class MemoryChartTest {
    private final MemoryHistory history = new MemoryHistory();

    @Test
    void thePeakIsAtLeastThePresent() {
        history.add(List.of(usage(200, OptionalLong.empty())));

        assertThat(cells(usage(250, OptionalLong.empty()))).containsExactly("250.0 MiB", "250.0 MiB", "");
    }

    @Test
    void aQuotaStaysWithoutArraysAndAnExcessIsMarked() {
        assertThat(cells(usage(0, OptionalLong.of(1 << 20)))).containsExactly("0 B", "0 B", "1.0 MiB");
        assertThat(chart(usage(1, OptionalLong.of(1 << 20))).excesses()).isEmpty();

        TenantService.Usage over = usage(2, OptionalLong.of(1 << 20));
        assertThat(cells(over)).endsWith("1.0 MiB, exceeded");
        assertThat(chart(over).excesses()).singleElement().asString().startsWith("search on cuda:0 has more");
    }

    private List<String> cells(TenantService.Usage now) {
        return Pattern.compile("<td>([^<]*)</td>")
                .matcher(chart(now).draw().markup())
                .results()
                .map(cell -> cell.group(1))
                .toList();
    }

    private MemoryChart chart(TenantService.Usage now) {
        return new MemoryChart(history.seriesUntil(List.of(now)), List.of(now));
    }

    private static TenantService.Usage usage(long mebibytes, OptionalLong quota) {
        return new TenantService.Usage("search", "cuda:0", mebibytes << 20, quota);
    }
}
