package io.warpbay.system.hosts;

import io.warpbay.WarpbayException;
import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Recording;
import io.warpbay.array.Scope;
import io.warpbay.array.StreamPolicy;
import io.warpbay.blas.Blas;
import io.warpbay.device.MemoryUsage;
import io.warpbay.embed.Warpbay;
import io.warpbay.kernel.CudaKernels;
import io.warpbay.kernel.Grid;
import io.warpbay.kernel.Kernel;
import io.warpbay.report.ReportService;
import io.warpbay.toolkit.Preference;
import io.warpbay.toolkit.ToolkitService;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * Swaps between two toolkits while eight threads compute and replay. Its arguments are the number of swaps, two
 * toolkits' folders, and a damaged one's.
 */
public final class SwapLoad {
    private static final int SIDE = 96;
    private static final boolean REAL = System.getenv("STAND_IN_TRACE") == null;
    private static final boolean COMPUTES = REAL || Boolean.getBoolean("check.values");

    private final Warpbay warpbay = Warpbay.start();
    private final ArrayService arrays = warpbay.service(ArrayService.class);
    private final Scope shared = arrays.openScope();
    private final NDArray twice =
            shared.eye(DType.FLOAT32, SIDE, SIDE).multiply(2).eval();
    private final Kernel increment = warpbay.service(CudaKernels.class)
            .compile("__global__ void k(float* x) { x[blockIdx.x * blockDim.x + threadIdx.x] += 1; }", "k");
    private final AtomicLong calls = new AtomicLong();
    private final AtomicLong longestNanos = new AtomicLong();
    private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
    private final Blas blas = Boolean.getBoolean("without.blas") ? null : warpbay.service(Blas.class);
    private volatile boolean stopped;

    public static void main(String[] args) throws Exception {
        SwapLoad load = new SwapLoad();
        try (Warpbay closed = load.warpbay) {
            load.run(Integer.parseInt(args[0]), List.of(Path.of(args[1]), Path.of(args[2])), Path.of(args[3]));
        }
    }

    private void run(int swaps, List<Path> pair, Path damaged) throws Exception {
        ToolkitService toolkits = warpbay.service(ToolkitService.class);

        List<Thread> threads = IntStream.range(0, 8)
                .mapToObj(number -> new Thread(() -> work(number)))
                .toList();
        threads.forEach(Thread::start);
        try {
            awaitCalls(200);
            longestNanos.set(0);
            Thread.sleep(1000);
            System.out.println("Longest call without swaps: " + longestNanos.getAndSet(0) / 1e6 + " ms");
            Footprint first = null;
            MemoryUsage memory = null;
            long start = System.nanoTime();
            for (int swap = 1; swap <= swaps; swap++) {
                Path next = pair.get(swap % 2);
                Footprint.require(
                        toolkits.swap(Preference.of(next)).root().startsWith(next.toRealPath()),
                        "It is not in use: " + next);
                awaitCalls(8);
                if (swap <= 2 || swap == swaps / 10 || swap == swaps) {
                    System.out.println("Longest call up to swap " + swap + ": " + longestNanos.get() / 1e6 + " ms");
                    Footprint now = Footprint.now();
                    System.out.println(now + " " + shared.device().memory());
                    // The collection for that figure was no swap's doing.
                    awaitCalls(16);
                    longestNanos.set(0);
                    first = swap == swaps ? first : now;
                    memory = swap == swaps ? memory : shared.device().memory();
                }
            }
            System.out.println(swaps + " swaps of " + (System.nanoTime() - start) / 1_000_000 / swaps + " ms, under "
                    + calls + " rounds of calls");
            Footprint.now().requireNoMoreThan(first);
            Footprint.require(
                    !REAL || shared.device().memory().freeBytes() > memory.freeBytes() - (64 << 20),
                    "Device memory grew");
            rollBack(toolkits, damaged, pair.get(swaps % 2));
        } finally {
            stopped = true;
            for (Thread thread : threads) {
                thread.join();
            }
        }
        if (!failures.isEmpty()) {
            throw new AssertionError(failures.size() + " calls failed", failures.peek());
        }
        System.out.println("No call failed");
    }

    private void rollBack(ToolkitService toolkits, Path damaged, Path current) throws Exception {
        try {
            toolkits.swap(Preference.of(damaged));
            throw new AssertionError("The damaged toolkit was taken");
        } catch (WarpbayException e) {
            System.out.println(e.getMessage());
        }
        Footprint.require(
                warpbay.service(ReportService.class)
                        .report()
                        .toolkit()
                        .orElseThrow()
                        .root()
                        .startsWith(current.toRealPath()),
                "The toolkit changed");
        awaitCalls(100);
    }

    private void awaitCalls(int count) throws InterruptedException {
        for (long goal = calls.get() + count; calls.get() < goal && failures.isEmpty(); ) {
            Thread.sleep(1);
        }
    }

    private void work(int number) {
        float[] values = new float[SIDE * SIDE];
        try (Scope own = arrays.openScope(StreamPolicy.OWN)) {
            NDArray input = own.zeros(DType.FLOAT32, SIDE, SIDE);
            NDArray output = own.empty(DType.FLOAT32, SIDE, SIDE);
            Recording recorded = own.record(() -> output.assign(input.add(3).matmul(twice)));
            for (int round = 0; !stopped; round++) {
                float value = number * 1000 + round % 1000;
                Arrays.fill(values, value);
                long start = System.nanoTime();
                try (Scope step = own.openScope()) {
                    NDArray x = step.array(values).reshape(SIDE, SIDE);
                    NDArray y = x.add(3).matmul(twice);
                    increment.launch(Grid.of(SIDE, SIDE), y);
                    if (blas != null) {
                        blas.gemm(1, x, twice, 1, y);
                    }
                    input.assign(x);
                    recorded.replay();
                    y.add(output).copyTo(values);
                }
                longestNanos.accumulateAndGet(System.nanoTime() - start, Math::max);
                for (float each : values) {
                    Footprint.require(!COMPUTES || each == (blas != null ? 6 : 4) * value + 13, "Wrong result");
                }
                calls.incrementAndGet();
                Thread.sleep(REAL ? 0 : 20);
            }
        } catch (Throwable e) {
            failures.add(e);
        }
    }
}
