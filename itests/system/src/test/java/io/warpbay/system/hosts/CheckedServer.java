package io.warpbay.system.hosts;

import io.warpbay.array.ArrayService;
import io.warpbay.array.Compiled;
import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.array.StreamPolicy;
import io.warpbay.device.DeviceRestartException;
import io.warpbay.dnn.Dnn;
import io.warpbay.embed.Warpbay;
import io.warpbay.report.Report;
import io.warpbay.report.ReportService;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** Eight threads of requests on frozen weights, whose answers are checked by arithmetic. It runs with a worker. */
final class CheckedServer implements AutoCloseable {
    private static final int SIDE = 8;
    private static final int WIDTH = SIDE * SIDE;
    /** Enough answers for all threads to be at work again. */
    private static final int MANY = System.getenv("STAND_IN_TRACE") == null ? 200 : 16;

    final Warpbay warpbay = Warpbay.start(Map.of("warpbay.isolation", "process"));
    final ArrayService arrays = warpbay.service(ArrayService.class);
    final Scope shared = arrays.openScope();
    final AtomicLong answers = new AtomicLong();
    final AtomicLong retries = new AtomicLong();
    /** When a call first failed since this was last set to zero, and when the first that began after that was right. */
    final AtomicLong firstFailure = new AtomicLong();

    final AtomicLong firstAnswer = new AtomicLong();

    private final long length;
    private final List<NDArray> weights = new ArrayList<>();
    private final NDArray twice =
            shared.eye(DType.FLOAT32, WIDTH, 2 * WIDTH).multiply(2).freeze();
    private final Compiled doubled =
            shared.compile(in -> List.of(in.get(0).matmul(twice).add(1)));
    private final Optional<Dnn> dnn;
    private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
    private final List<Thread> threads = IntStream.range(0, 8)
            .mapToObj(seed -> new Thread(() -> serve(seed)))
            .toList();
    private volatile boolean stopped;

    CheckedServer(long mebibytes, boolean withDnn) {
        length = Math.min(mebibytes, 256) << 18;
        for (int i = 0; i < Math.max(1, mebibytes / 256); i++) {
            weights.add(shared.arange(length).add(i).astype(DType.INT32).freeze());
        }
        dnn = withDnn ? Optional.of(warpbay.service(Dnn.class)) : Optional.empty();
        threads.forEach(Thread::start);
    }

    Report.Worker worker() {
        return warpbay.service(ReportService.class).report().worker().orElseThrow();
    }

    void awaitAnswers() throws InterruptedException {
        long goal = answers.get() + MANY;
        await(() -> answers.get() >= goal);
    }

    void await(BooleanSupplier condition) throws InterruptedException {
        for (long start = System.nanoTime(); !condition.getAsBoolean(); Thread.sleep(1)) {
            if (!failures.isEmpty()) {
                throw new AssertionError("A request has failed for good", failures.peek());
            }
            Footprint.require(System.nanoTime() - start < 120e9, "It hangs");
        }
    }

    void checkWeights() {
        for (int i = 0; i < weights.size(); i++) {
            try (Scope check = shared.openScope()) {
                Footprint.require(
                        check.arange(length).add(i).equal(weights.get(i)).all().toBoolean(),
                        "The weights have changed");
            }
        }
    }

    @Override
    public void close() throws InterruptedException {
        stopped = true;
        for (Thread thread : threads) {
            thread.join();
        }
        warpbay.close();
        if (!failures.isEmpty()) {
            throw new AssertionError("A request has failed for good", failures.peek());
        }
    }

    private void serve(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        try (Scope own = arrays.openScope(StreamPolicy.OWN)) {
            while (!stopped) {
                boolean afterFailure = firstFailure.get() != 0;
                try (Scope request = own.openScope()) {
                    try {
                        answer(request, random);
                    } catch (DeviceRestartException e) {
                        // Before the scope is closed, which may wait for the successor.
                        firstFailure.compareAndSet(0, System.nanoTime());
                        throw e;
                    }
                    answers.incrementAndGet();
                    if (afterFailure && firstFailure.get() != 0) {
                        firstAnswer.compareAndSet(0, System.nanoTime());
                    }
                } catch (DeviceRestartException e) {
                    retries.incrementAndGet();
                }
                Thread.sleep(1);
            }
        } catch (Throwable e) {
            failures.add(e);
        }
    }

    private void answer(Scope request, SplittableRandom random) {
        int which = random.nextInt(weights.size());
        long from = random.nextLong(length - WIDTH);
        int[] input = random.ints(WIDTH, -1000, 1000).toArray();
        NDArray x = request.array(input);
        long sum = x.add(request.borrow(weights.get(which)).slice(Index.range(from, from + WIDTH)))
                .sum()
                .toLong();
        Footprint.require(
                sum == IntStream.of(input).sum() + WIDTH * (from + which) + WIDTH * (WIDTH - 1) / 2, "A wrong sum");
        NDArray floats = x.astype(DType.FLOAT32);
        float[] product = doubled.apply(floats.reshape(1, WIDTH)).get(0).toFloatArray();
        Footprint.require(IntStream.range(0, WIDTH).allMatch(i -> product[i] == 2 * input[i] + 1), "A wrong product");
        dnn.ifPresent(library -> {
            float[] shares =
                    library.softmax(floats.divide(1000).reshape(SIDE, SIDE), 1).toFloatArray();
            double total = IntStream.range(0, SIDE)
                    .mapToDouble(i -> Math.exp(input[i] / 1e3))
                    .sum();
            Footprint.require(Math.abs(shares[0] - Math.exp(input[0] / 1e3) / total) < 1e-5, "A wrong softmax");
        });
    }
}
