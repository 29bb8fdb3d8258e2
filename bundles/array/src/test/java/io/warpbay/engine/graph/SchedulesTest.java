package io.warpbay.engine.graph;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.graph.FlatGraph;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.graph.Signature;
import io.warpbay.internal.compiler.graph.SignatureWriter;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.compiler.kernel.Schedule;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.compiler.schedule.Costs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SchedulesTest {
    private final Schedules schedules = new Schedules(Costs.CPU);
    private final List<Schedule> planned = new ArrayList<>();

    @Test
    void aWarmCallPlansNothing() {
        Schedules.Entry first = schedules.of(signature(100, 1), planned::add);

        assertThat(schedules.of(signature(100, 2), planned::add)).isSameAs(first);
        assertThat(planned).containsExactly(first.schedule());
    }

    @Test
    void everNewShapesDoNotPileUp() {
        LongStream.rangeClosed(2, 20_000).forEach(length -> schedules.of(signature(length, 1), schedule -> {}));
        schedules.of(signature(20_000, 1), planned::add);
        assertThat(planned).isEmpty();

        schedules.of(signature(2, 1), planned::add);
        assertThat(planned).hasSize(1);
    }

    private static Signature signature(long length, int value) {
        Node sum = Node.number(DType.FLOAT32, value)
                .broadcastTo(Layout.of(length, 8))
                .reduce(Reduction.SUM, 0b10, 1);
        return FlatGraph.ofResults(node -> node, new SignatureWriter(), sum).signature();
    }
}
