package io.warpbay.examples;

import io.warpbay.array.ArrayService;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.embed.Warpbay;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * What a portfolio loses in a day, as a share of its value, on all but the worst 5% of days.
 *
 * @param historical by the days that there were
 * @param normal by a normal distribution with their mean and covariance
 * @param shortfall the mean loss on those worst days
 */
public record ValueAtRisk(double historical, double normal, double shortfall) {
    private static final double WORST = 0.05;

    /** Takes a CSV file of daily prices, and the names of the columns that are held in equal parts. */
    public static void main(String[] args) {
        try (Warpbay warpbay = Warpbay.start();
                Scope scope = warpbay.service(ArrayService.class).openScope()) {
            System.out.println(of(scope, Path.of(args[0]), Arrays.copyOfRange(args, 1, args.length)));
        }
    }

    /** Leaves out the days on which, or before which, a price is missing. */
    public static ValueAtRisk of(Scope scope, Path prices, String... columns) {
        return scope.compute(() -> {
            NDArray table =
                    scope.stack(1, scope.loadCsv(prices, columns).values().toArray(new NDArray[0]));
            NDArray all = table.diff(0).divide(table.slice(Index.to(-1)));
            NDArray returns = all.gather(all.isfinite().all(1));
            NDArray daily = returns.mean(1);
            NDArray edge = daily.quantile(WORST);
            NDArray deviation = returns.transpose().cov().mean().sqrt();
            NDArray z = scope.array(new double[] {WORST}).ndtri();
            return new ValueAtRisk(
                    -edge.toDouble(),
                    -daily.mean().add(z.multiply(deviation)).toDouble(),
                    -daily.average(daily.lessEqual(edge)).toDouble());
        });
    }
}
