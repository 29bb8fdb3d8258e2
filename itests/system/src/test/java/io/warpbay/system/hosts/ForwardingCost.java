package io.warpbay.system.hosts;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.embed.Warpbay;
import io.warpbay.log.LogService;
import java.util.function.BiConsumer;
import java.util.stream.DoubleStream;

/**
 * Times small calls in rounds, with every log forwarded for a while between them. The first round has never had one on.
 */
public final class ForwardingCost {
    private static final int CALLS = 2000;

    private ForwardingCost() {}

    public static void main(String[] args) {
        System.setProperty("org.slf4j.simpleLogger.log." + LogService.LOGGER, "debug");
        System.setProperty("org.slf4j.simpleLogger.logFile", "/dev/null");
        try (Warpbay warpbay = Warpbay.start();
                Scope scope = warpbay.service(ArrayService.class).openScope()) {
            LogService logs = warpbay.service(LogService.class);
            NDArray vector = scope.ones(DType.FLOAT32, 1000).eval();
            NDArray matrix = scope.ones(DType.FLOAT32, 96, 96).eval();
            BiConsumer<String, Integer> time = (state, batches) -> System.out.printf(
                    "%-8s add_small %7.2f us, 96 x 96 matmul %7.2f us%n",
                    state,
                    micros(scope, batches, () -> vector.add(vector).eval().close()),
                    micros(scope, batches, () -> matrix.matmul(matrix).close()));
            time.accept("warm-up", 101);
            time.accept("before", 51);
            for (int round = 0; round < 2; round++) {
                logs.forward("all", true);
                time.accept("on", 3);
                logs.forward("all", false);
                logs.flush();
                time.accept("warm-up", 51);
                time.accept("after", 51);
            }
        }
    }

    private static double micros(Scope scope, int batches, Runnable call) {
        return DoubleStream.generate(() -> {
                    long start = System.nanoTime();
                    for (int i = 0; i < CALLS; i++) {
                        call.run();
                    }
                    scope.synchronize();
                    return (System.nanoTime() - start) / 1e3 / CALLS;
                })
                .limit(batches)
                .sorted()
                .toArray()[batches / 2];
    }
}
