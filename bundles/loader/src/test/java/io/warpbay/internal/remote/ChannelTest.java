package io.warpbay.internal.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.warpbay.WarpbayException;
import io.warpbay.device.CudaException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Both ends of a channel, in one process. */
class ChannelTest {
    private final ByteBuffer memory =
            ByteBuffer.allocateDirect(Channel.BYTES + 64).alignedSlice(64);
    private final Ends ends = new Ends();
    private final Caller caller = new Caller(new Channel(memory), ends);
    private final Service service = caller.root(Service.class);
    private final Served served = new Served();

    @Test
    void valuesOfAnySizeComeBackEqualToManyThreads() {
        serve();
        IntStream.range(0, 200).parallel().forEach(seed -> {
            Random random = new Random(seed);
            Value value = new Value(
                    random.nextLong(),
                    "é\n\0" + "x".repeat(random.nextInt(1 << random.nextInt(18))),
                    random.doubles(random.nextInt(9)).boxed().toList(),
                    seed % 2 == 0 ? Optional.empty() : Optional.of(TimeUnit.DAYS));
            assertThat(service.echo(value)).isEqualTo(value);
        });
    }

    @Test
    void callsThatNobodyWaitsForAreDoneInOrderBeforeTheNext() {
        serve();
        IntStream.range(0, 20_000).forEach(service::note);
        int[] count = new int[1];
        service.count(count);
        assertThat(count).containsExactly(20_000);
        assertThat(served.noted).isSorted();
    }

    @Test
    void aCallThatLastsHoldsUpNoOther() throws Exception {
        serve();
        CompletableFuture<Void> waiting = CompletableFuture.runAsync(service::await);
        served.entered.await();
        service.note(1);
        waiting.get(10, TimeUnit.SECONDS);
        assertThat(served.noted).containsExactly(1);
    }

    @Test
    void failuresKeepTheirKindAndCallsBackComeWithTheReply() {
        serve();
        List<Integer> heard = new ArrayList<>();
        assertThatThrownBy(() -> service.tellAndFail(heard::add))
                .isInstanceOfSatisfying(
                        CudaException.class,
                        failure -> assertThat(failure.code()).isEqualTo(2));
        assertThat(heard).containsExactly(5);
    }

    @Test
    void whateverADyingWorkerLeavesInTheMemoryOnlyBreaksTheLink() {
        for (int seed = 0; seed < 100; seed++) {
            Random random = new Random(seed);
            for (int at = 0; at < Channel.BYTES; at += Integer.BYTES) {
                memory.putInt(at, random.nextInt(8) == 0 ? random.nextInt() : random.nextInt(64));
            }
            Service fresh = new Caller(new Channel(memory), ends).root(Service.class);
            ends.patience.set(3);
            Throwable failure = catchThrowable(() -> fresh.echo(new Value(0, "", List.of(), Optional.empty())));
            assertThat(failure)
                    .as("seed " + seed)
                    .satisfiesAnyOf(
                            none -> assertThat(none).isNull(),
                            some -> assertThat(some).isInstanceOf(WarpbayException.class));
        }
    }

    private void serve() {
        new Dispatcher(new Channel(memory), ends).serve(Service.class, served);
    }

    record Value(long number, String text, List<Double> numbers, Optional<TimeUnit> unit) {}

    interface Service {
        Value echo(Value value);

        @Crosses(Crosses.Way.ONE_WAY)
        void note(int number);

        @Crosses(Crosses.Way.WITH_ARRAYS)
        void count(int[] result);

        void await();

        void tellAndFail(Listener listener);
    }

    interface Listener {
        void hear(int number);
    }

    private static final class Served implements Service {
        final List<Integer> noted = Collections.synchronizedList(new ArrayList<>());
        final CountDownLatch entered = new CountDownLatch(1);
        private final Semaphore notes = new Semaphore(0);

        @Override
        public Value echo(Value value) {
            return value;
        }

        @Override
        public void note(int number) {
            noted.add(number);
            notes.release();
        }

        @Override
        public void count(int[] result) {
            result[0] = noted.size();
        }

        @Override
        public void await() {
            entered.countDown();
            notes.acquireUninterruptibly();
        }

        @Override
        public void tellAndFail(Listener listener) {
            listener.hear(5);
            throw new CudaException("cuMemAlloc", 2, "CUDA_ERROR_OUT_OF_MEMORY", "out of memory");
        }
    }

    private final class Ends implements Caller.Link, Dispatcher.Link {
        final AtomicLong patience = new AtomicLong(Long.MAX_VALUE);
        private final Semaphore bell = new Semaphore(0);

        @Override
        public void wake() {
            bell.release();
        }

        @Override
        public void sleep() {
            bell.acquireUninterruptibly();
        }

        @Override
        public void check() {
            if (patience.decrementAndGet() < 0) {
                throw new WarpbayException("It has ended");
            }
        }

        @Override
        public void checkTime(String call, long nanos) {
            assertThat(nanos).isLessThan(30_000_000_000L);
        }

        @Override
        public RuntimeException broken(RuntimeException cause) {
            return new WarpbayException("It is broken", cause);
        }

        @Override
        public int numberOf(ClassLoader loader) {
            return 1;
        }

        @Override
        public ClassLoader loader(int number) {
            return ChannelTest.class.getClassLoader();
        }

        @Override
        public void callBack(byte[] message) {
            caller.callBack(message);
        }

        @Override
        public void fail(byte[] message) {
            patience.set(0);
        }
    }
}
