package io.warpbay.engine.ops.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.array.Groups;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.testkit.OnEveryDevice;
import io.warpbay.testkit.TestScopes;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class GroupsTest {
    @OnEveryDevice
    @Tag("slow-emulation")
    void groupsAgreeWithJavasCollectors(DeviceKind kind) {
        Random random = new Random(23);
        try (Scope scope = TestScopes.open(kind)) {
            for (long spacing : new long[] {1, 1000, 1L << 50}) {
                long[] keys =
                        random.longs(2000, -40, 40).map(key -> key * spacing).toArray();
                long[] values = random.longs(2000, -1_000_000, 1_000_000).toArray();
                SortedMap<Long, LongSummaryStatistics> expected = IntStream.range(0, keys.length)
                        .boxed()
                        .collect(Collectors.groupingBy(
                                i -> keys[i], TreeMap::new, Collectors.summarizingLong(i -> values[i])));
                NDArray column = scope.array(keys);
                NDArray x = scope.array(values);

                Groups groups = scope.compute(() -> column.groupBy());
                column.assign(0);

                assertThat(scope.stack(1, groups.keys(), groups.counts(), groups.sum(x), groups.min(x), groups.max(x))
                                .toArray(long[][].class))
                        .isEqualTo(expected.entrySet().stream()
                                .map(each -> new long[] {
                                    each.getKey(),
                                    each.getValue().getCount(),
                                    each.getValue().getSum(),
                                    each.getValue().getMin(),
                                    each.getValue().getMax()
                                })
                                .toArray(long[][]::new));
            }
        }
    }

    @Test
    void mistakesAreNamed() {
        try (Scope scope = TestScopes.open(DeviceKind.CPU)) {
            NDArray x = scope.array(new double[] {2, Double.NaN, 1});

            assertThatThrownBy(() -> x.groupBy().sum(scope.arange(4)))
                    .hasMessageContaining("a row for each of the 3 keys");
            assertThatThrownBy(() -> scope.array(new int[] {1, -1}).bincount()).hasMessageContaining("use groupBy");
            assertThatThrownBy(() -> x.digitize(x)).hasMessageContaining("sort them");
            assertThatThrownBy(() -> x.quantile(95)).hasMessageContaining("divide percentages by 100");
            assertThatThrownBy(() -> x.expandDims(1).nanargmax(1)).hasMessageContaining("all NaN");
        }
    }
}
