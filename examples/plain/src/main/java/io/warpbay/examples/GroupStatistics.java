package io.warpbay.examples;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.Groups;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.embed.Warpbay;
import java.util.Random;

/** For each key of a table, a row with the key and its values' count, mean, deviation, minimum and maximum. */
public final class GroupStatistics {
    private GroupStatistics() {}

    /** Summarises ten million made-up sales of a thousand shops. */
    public static void main(String[] args) {
        Random seeds = new Random(1);
        try (Warpbay warpbay = Warpbay.start();
                Scope scope = warpbay.service(ArrayService.class).openScope()) {
            NDArray shops = scope.integers(seeds, 1, 1001, 10_000_000).eval();
            NDArray sales = scope.gamma(seeds, 4, DType.FLOAT32, shops.size())
                    .multiply(shops)
                    .eval();
            System.out.println(of(shops, sales));
        }
    }

    /** Takes two columns. */
    public static NDArray of(NDArray keys, NDArray values) {
        Scope scope = values.scope();
        return scope.compute(() -> {
            Groups groups = keys.groupBy();
            NDArray means = groups.mean(values);
            NDArray distances = values.subtract(means.take(groups.inverseIndices(), 0));
            return scope.stack(
                    1,
                    groups.keys(),
                    groups.counts(),
                    means,
                    groups.mean(distances.square()).sqrt(),
                    groups.min(values),
                    groups.max(values));
        });
    }
}
