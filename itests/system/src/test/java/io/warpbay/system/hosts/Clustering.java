package io.warpbay.system.hosts;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.MemoryUsage;
import io.warpbay.embed.Warpbay;
import io.warpbay.examples.KMeans;
import java.util.Collections;

/** Times the demo's k-means on the data of {@code clustering.py}, and prints the same line. */
public final class Clustering {
    private static final int ROUNDS = 10;

    private Clustering() {}

    public static void main(String[] args) {
        try (Warpbay warpbay = Warpbay.start();
                Scope scope = warpbay.service(ArrayService.class).openScope()) {
            NDArray data = scope.arange(320_000_000)
                    .square()
                    .remainder(1_000_003)
                    .astype(DType.FLOAT32)
                    .divide(1 << 20)
                    .reshape(-1, 32)
                    .eval();
            KMeans result = KMeans.fit(data, 64, ROUNDS);
            double millis = (millis(data, 2 * ROUNDS) - millis(data, ROUNDS)) / ROUNDS;
            // The pool has given nothing back, so it holds the most that was ever in use.
            MemoryUsage memory = scope.device().memory();
            System.out.printf(
                    "%-20s %8.2f ms a round %6d MiB, largest cluster %d%n",
                    "warpbay",
                    millis,
                    (memory.usedBytes() + memory.cachedBytes()) >> 20,
                    Collections.max(result.sizes()));
        }
    }

    private static double millis(NDArray data, int rounds) {
        long start = System.nanoTime();
        Footprint.require(KMeans.fit(data, 64, rounds).rounds() == rounds, "The clusters settled early");
        return (System.nanoTime() - start) / 1e6;
    }
}
