package io.warpbay.spark.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.report.ReportService;
import io.warpbay.spark.Batches;
import io.warpbay.spark.WarpbayPlugin;
import io.warpbay.spark.WarpbayTask;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.VoidFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** In local mode the executor is in this JVM, so the tests can look at what its tasks leave. */
@Timeout(120)
class TasksTest {
    private static final BlockingQueue<NDArray> MADE = new LinkedBlockingQueue<>();
    private static JavaSparkContext spark;

    @BeforeAll
    static void start(@TempDir Path home) {
        spark = new JavaSparkContext(new SparkConf()
                .setMaster("local[2]")
                .setAppName("tasks")
                .set("spark.ui.enabled", "false")
                .set("spark.plugins", WarpbayPlugin.class.getName())
                .set("spark.warpbay.device", "cpu")
                .set("spark.warpbay.home", home.toString()));
    }

    @AfterAll
    static void stop() {
        tasks(1).foreach(i ->
                MADE.add(WarpbayTask.service(ArrayService.class).openScope().arange(1)));
        spark.close();
        // Only the end of the executor's Warpbay frees a scope that is no task's.
        assertFreed(MADE.remove());
    }

    @Test
    void tasksShareOneWarpbayWithSparksSettingsAndEachHasOneScope() {
        List<List<Integer>> seen = tasks(4).map(i -> List.of(
                        System.identityHashCode(WarpbayTask.service(ReportService.class)),
                        System.identityHashCode(WarpbayTask.scope()),
                        System.identityHashCode(WarpbayTask.scope())))
                .collect();
        assertThat(seen).extracting(ids -> ids.get(0)).containsOnly(seen.get(0).get(0));
        assertThat(seen)
                .allMatch(ids -> ids.get(1).equals(ids.get(2)))
                .extracting(ids -> ids.get(1))
                .doesNotHaveDuplicates();
        assertThat(tasks(1).map(i -> WarpbayTask.service(ReportService.class)
                                .report()
                                .settings()
                                .toString())
                        .first())
                .contains("key=warpbay.device, value=cpu");
        assertThatThrownBy(WarpbayTask::scope).hasMessageContaining("no Spark task");
    }

    @Test
    void aTasksArraysAreFreedWhenItEndsFailsOrIsKilled() throws InterruptedException {
        tasks(1).foreach(afterMakingAnArray(i -> {}));
        assertFreed(MADE.take());

        assertThatThrownBy(() -> tasks(1).foreach(afterMakingAnArray(i -> {
                    throw new IOException("broken");
                })))
                .hasMessageContaining("broken");
        assertFreed(MADE.take());

        spark.setJobGroup("slow", "", true);
        JavaFutureAction<Void> job = tasks(1).foreachAsync(afterMakingAnArray(i -> Thread.sleep(100_000)));
        NDArray held = MADE.take();
        assertThat(held.sum().toLong()).isEqualTo(6);
        job.cancel(true);
        while (!held.toString().endsWith("closed")) {
            Thread.sleep(20);
        }
        assertFreed(held);
    }

    @Test
    void aBadIndexThatNobodyReadsFailsItsTask() {
        assertThatThrownBy(() -> tasks(1).foreach(i -> {
                    Scope scope = WarpbayTask.scope();
                    scope.zeros(DType.INT32, 3).scatter(1, scope.array(new int[] {7}));
                }))
                .hasMessageContaining("outside an axis of length 3");
    }

    @Test
    void batchesAreBoundedAndKeepEveryRowInOrder() {
        Random random = new Random(5);
        for (int round = 0; round < 12; round++) {
            int width = 1 + random.nextInt(7);
            int bytes = Long.BYTES * width + random.nextInt(300);
            List<long[]> rows = Stream.generate(
                            () -> random.ints(width).asLongStream().toArray())
                    .limit(random.nextInt(60))
                    .toList();
            Batches<long[]> batches = Batches.LONGS.withMaxBytes(bytes);
            List<long[]> doubled = spark.parallelize(rows, 3)
                    .mapPartitions(part -> batches.map(part, x -> {
                        assertThat(x.size() * Long.BYTES).isLessThanOrEqualTo(bytes);
                        return batches.rowsOf(x.multiply(2));
                    }))
                    .collect();
            assertThat(doubled.toArray(long[][]::new))
                    .isDeepEqualTo(rows.stream()
                            .map(row -> Arrays.stream(row).map(v -> 2 * v).toArray())
                            .toArray(long[][]::new));
        }
    }

    @Test
    void anEndlessPartitionThatReusesItsRowIsReadABatchAtATime() {
        tasks(1).foreach(i -> {
            float[] row = new float[2];
            Iterator<float[]> endless = Stream.generate(() -> {
                        row[0]++;
                        return row;
                    })
                    .iterator();
            Iterator<int[]> results = Batches.FLOATS.withMaxBytes(16).map(endless, x -> {
                MADE.add(x);
                return Batches.INTS.rowsOf(x.astype(DType.INT32));
            });
            assertThat(List.of(results.next(), results.next(), results.next()))
                    .containsExactly(new int[] {1, 0}, new int[] {2, 0}, new int[] {3, 0});
            assertFreed(MADE.remove());
            assertFreed(MADE.remove());
            assertThat(MADE).isEmpty();
        });
    }

    @Test
    void badRowsAreNamed() {
        tasks(1).foreach(i -> {
            Map.of(
                            List.of(new double[2], new double[2], new double[1]),
                                    "Row 3 of this partition has 1 values",
                            List.of(new double[0]), "null or empty",
                            List.of(new double[3]), "withMaxBytes")
                    .forEach((rows, message) -> assertThatThrownBy(
                                    () -> Batches.DOUBLES.withMaxBytes(16).forEach(rows.iterator(), x -> {}))
                            .hasMessageContaining(message));
            assertThatThrownBy(() -> Batches.FLOATS.rowsOf(WarpbayTask.scope().arange(3)))
                    .hasMessageContaining("int64 [3]");
        });
    }

    private static JavaRDD<Integer> tasks(int count) {
        return spark.parallelize(Collections.nCopies(count, 0), count);
    }

    private static VoidFunction<Integer> afterMakingAnArray(VoidFunction<Integer> rest) {
        return i -> {
            MADE.add(WarpbayTask.scope().arange(4).eval());
            rest.call(i);
        };
    }

    private static void assertFreed(NDArray array) {
        assertThatThrownBy(array::copy).isInstanceOf(IllegalStateException.class);
    }
}
