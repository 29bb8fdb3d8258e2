package io.warpbay.models.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.WarpbayException;
import io.warpbay.text.BusyException;
import io.warpbay.text.EmbeddingOptions;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class BatcherTest {
    private final Semaphore gate = new Semaphore(0);
    private final List<List<Integer>> batches = new CopyOnWriteArrayList<>();

    @Test
    void thoseThatWaitAreBatchedByLengthAndTheOldestGoesFirst() throws Exception {
        Batcher batcher = batcher(EmbeddingOptions.DEFAULT.withMaxBatch(2));
        List<Client> clients = List.of(
                new Client(batcher, 1, 8),
                new Client(batcher, 2, 16),
                new Client(batcher, 3, 8),
                new Client(batcher, 4, 16),
                new Client(batcher, 5, 16));
        gate.release(9);
        for (Client client : clients) {
            client.check();
        }
        assertThat(batches).containsExactly(List.of(1), List.of(2, 4), List.of(3), List.of(5));
    }

    @Test
    void aFullQueueRefusesAtOnce() throws Exception {
        Batcher batcher = batcher(EmbeddingOptions.DEFAULT.withQueue(1, Duration.ofDays(1_000_000)));
        List<Client> clients = List.of(new Client(batcher, 1, 8), new Client(batcher, 2, 8));
        assertThatThrownBy(new Client(batcher, 3, 8)::check)
                .cause()
                .isInstanceOf(BusyException.class)
                .hasMessageContaining("is full");
        gate.release(9);
        clients.get(1).check();
        new Client(batcher, 4, 8).check();
    }

    @Test
    void aTextWaitsOnlySoLong() throws Exception {
        Batcher batcher = batcher(EmbeddingOptions.DEFAULT.withQueue(9, Duration.ofMillis(20)));
        Client first = new Client(batcher, 1, 8);
        assertThatThrownBy(new Client(batcher, 2, 8)::check)
                .cause()
                .isInstanceOf(BusyException.class)
                .hasMessageContaining("waited 20 ms");
        gate.release(9);
        first.check();
        assertThat(batches).containsExactly(List.of(1));
    }

    @Test
    void anInterruptedThreadFailsAlone() throws Exception {
        Batcher batcher = batcher(EmbeddingOptions.DEFAULT);
        List<Client> clients = IntStream.range(0, 4)
                .mapToObj(token -> new Client(batcher, token, 8))
                .toList();
        gate.release();
        while (batches.size() < 2) {
            Thread.yield();
        }
        for (int each : new int[] {2, 1}) {
            clients.get(each).thread.interrupt();
            assertThatThrownBy(clients.get(each)::check).hasMessageContaining("interrupted");
        }
        gate.release();
        clients.get(3).check();
        assertThat(batches).containsExactly(List.of(0), List.of(1, 2, 3), List.of(3));
    }

    @Test
    void manyThreadsEachGetTheirOwnVectors() {
        gate.release(Integer.MAX_VALUE);
        Batcher batcher = batcher(EmbeddingOptions.DEFAULT.withMaxBatch(5));
        List<FutureTask<Void>> tasks = IntStream.range(0, 30)
                .mapToObj(seed -> new FutureTask<Void>(() -> {
                    Random random = new Random(seed);
                    for (int round = 0; round < 50; round++) {
                        List<int[]> texts = random.ints(1 + random.nextInt(3), 0, 1 << 20)
                                .mapToObj(token -> new int[] {token})
                                .toList();
                        int length = 8 << random.nextInt(3);
                        assertThat(batcher.encode(texts, length)).containsExactlyElementsOf(vectors(texts, length));
                    }
                    return null;
                }))
                .toList();
        tasks.forEach(task -> new Thread(task).start());
        assertThat(tasks).allSatisfy(FutureTask::get);
        assertThat(batches).allMatch(batch -> batch.size() <= 5);
    }

    private Batcher batcher(EmbeddingOptions limits) {
        return new Batcher(
                (texts, length) -> {
                    batches.add(texts.stream().map(text -> text[0]).toList());
                    try {
                        gate.acquire();
                    } catch (InterruptedException e) {
                        throw new WarpbayException("The run was interrupted.", e);
                    }
                    return vectors(texts, length);
                },
                limits);
    }

    private static List<float[]> vectors(List<int[]> texts, int length) {
        return texts.stream().map(text -> new float[] {text[0], length}).toList();
    }

    /** A thread with one text. It waits, or has ended, by the time that it is constructed. */
    private static final class Client {
        final Thread thread;
        private final FutureTask<Void> task;

        Client(Batcher batcher, int token, int length) {
            task = new FutureTask<>(
                    () -> assertThat(batcher.encode(List.of(new int[] {token}), length))
                            .containsExactly(new float[] {token, length}),
                    null);
            thread = new Thread(task);
            thread.start();
            while (thread.getState() == Thread.State.RUNNABLE || thread.getState() == Thread.State.BLOCKED) {
                Thread.yield();
            }
        }

        void check() throws Exception {
            task.get();
        }
    }
}
