package io.warpbay.examples;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.embed.Warpbay;
import java.util.Random;
import java.util.random.RandomGenerator;

/**
 * Prices a call on the average of a share's price, by Monte Carlo. With one observation it is a European call.
 *
 * @param spot the share's price now
 * @param strike the price that the option pays above
 * @param rate the yearly rate of interest, compounded continuously
 * @param volatility the yearly standard deviation of the price's logarithm
 * @param years the time until the option expires
 * @param observations the number of evenly spaced dates that are averaged, the last at expiry
 */
public record OptionPricer(double spot, double strike, double rate, double volatility, double years, int observations) {
    private static final long VALUES_AT_ONCE = 1 << 22;

    /** Refuses terms that have no price. */
    public OptionPricer {
        if (!(spot > 0 && volatility >= 0 && years > 0) || observations < 1) {
            throw new IllegalArgumentException(
                    "The spot, the years and the observations must be positive, and the volatility not negative");
        }
    }

    /** Prices an option with twelve observations. */
    public static void main(String[] args) {
        try (Warpbay warpbay = Warpbay.start();
                Scope scope = warpbay.service(ArrayService.class).openScope()) {
            Estimate call = new OptionPricer(100, 100, 0.05, 0.2, 1, 12).price(scope, 1_000_000, new Random(1));
            System.out.printf(
                    "%.3f +- %.3f on %s%n",
                    call.price(), call.standardError(), scope.device().name());
        }
    }

    /** Simulates so many paths, a batch at a time, and waits only for the final sums. */
    public Estimate price(Scope parent, long paths, RandomGenerator seeds) {
        if (paths < 2) {
            throw new IllegalArgumentException("An estimate needs at least two paths, not " + paths);
        }
        double step = years / observations;
        long perBatch = Math.max(1, VALUES_AT_ONCE / observations);
        try (Scope scope = parent.openScope()) {
            NDArray sum = scope.zeros(DType.FLOAT64);
            NDArray squares = scope.zeros(DType.FLOAT64);
            for (long done = 0; done < paths; done += perBatch) {
                try (Scope batch = scope.openScope()) {
                    NDArray payoffs = batch.normal(seeds, DType.FLOAT64, Math.min(perBatch, paths - done), observations)
                            .multiply(volatility * Math.sqrt(step))
                            .add((rate - volatility * volatility / 2) * step)
                            .cumulativeSum(1)
                            .exp()
                            .mean(1)
                            .multiply(spot)
                            .subtract(strike)
                            .maximum(0)
                            .multiply(Math.exp(-rate * years));
                    sum.assign(payoffs.sum().add(sum));
                    squares.assign(payoffs.square().sum().add(squares));
                }
            }
            double mean = sum.toDouble() / paths;
            return new Estimate(mean, Math.sqrt(Math.max(0, squares.toDouble() / paths - mean * mean) / (paths - 1)));
        }
    }

    /** A price, and the standard deviation of its error. */
    public record Estimate(double price, double standardError) {}
}
