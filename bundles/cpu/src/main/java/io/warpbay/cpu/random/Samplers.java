package io.warpbay.cpu.random;

import io.warpbay.internal.math.Philox;

/** Turns 64 random bits into a value of a distribution. They are the counter of all further numbers that this needs. */
public final class Samplers {
    /** No valid parameter comes near it. It ends the loops for those that a GPU's idle lanes may hold. */
    private static final int MOST_DRAWS = 1024;
    /** Below this mean, adding up the chances is quicker than rejection, whose constants need at least this. */
    private static final int LEAST_MEAN_FOR_REJECTION = 10;

    private final long seed;
    private int count;

    private Samplers(long seed) {
        this.seed = seed;
    }

    /** Box and Muller's transform. */
    public static float normal(long bits, float deviation) {
        float fraction = ((float) (bits >>> 32) + 0.5f) * 0x1p-32f;
        float angle = (float) (int) bits * ((float) Math.PI * 0x1p-32f);
        return (float) Math.sqrt(-2 * PortableMath.log(fraction)) * PortableMath.sin(angle) * deviation;
    }

    /** The same in double precision. */
    public static double normal(long bits, double deviation) {
        return new Samplers(bits).normal() * deviation;
    }

    /** Marsaglia and Tsang, "A simple method for generating gamma variables", 2000. */
    public static double gamma(long bits, double shape) {
        Samplers draws = new Samplers(bits);
        if (shape == 1) {
            return -PortableMath.log(draws.fraction());
        }
        double factor = shape < 1 ? PortableMath.exp(PortableMath.log(draws.fraction()) / Math.abs(shape)) : 1;
        double d = (shape < 1 ? shape + 1 : shape) - 1.0 / 3;
        double c = 1 / (3 * Math.sqrt(d));
        while (draws.count < MOST_DRAWS) {
            double x = draws.normal();
            double u = draws.fraction();
            double t = c * x;
            if (t > -1
                    && (u < 1 - 0.0331 * (x * x) * (x * x)
                            || PortableMath.log(u)
                                    < x * x / 2 + d * (3 * PortableMath.log1p(t) - t * (3 + t * (3 + t))))) {
                return d * ((1 + t) * (1 + t) * (1 + t)) * factor;
            }
        }
        return shape;
    }

    /** Hörmann, "The transformed rejection method for generating Poisson random variables", 1993. */
    public static double poisson(long bits, double mean) {
        Samplers draws = new Samplers(bits);
        if (mean < LEAST_MEAN_FOR_REJECTION) {
            double k = 0;
            double chance = PortableMath.exp(-Math.abs(mean));
            for (double rest = draws.fraction() - chance; rest > 0 && chance > 0; rest -= chance) {
                chance *= mean / ++k;
            }
            return k;
        }
        double b = 0.931 + 2.53 * Math.sqrt(mean);
        double a = 0.02483 * b - 0.059;
        while (draws.count < MOST_DRAWS) {
            double u = draws.fraction() - 0.5;
            double v = draws.fraction();
            double edge = 0.5 - Math.abs(u);
            double k = Math.floor((2 * a / edge + b) * u + mean + 0.43);
            if (k >= 0
                    && ((edge >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2))
                            || PortableMath.log(v * (1.1239 + 1.1328 / (b - 3.4)) / (a / (edge * edge) + b))
                                    <= logPoisson(k, mean))) {
                return k;
            }
        }
        return mean;
    }

    /** Hörmann, "The generation of binomial random variates", 1993. */
    public static double binomial(long bits, double trials, double p) {
        double rarer = new Samplers(bits).successes(trials, p > 0.5 ? 1 - p : p);
        return p > 0.5 ? trials - rarer : rarer;
    }

    private double successes(double trials, double p) {
        double mean = trials * p;
        double failures = trials - mean;
        if (mean < LEAST_MEAN_FOR_REJECTION) {
            double k = 0;
            double chance = PortableMath.exp(-Math.abs(trials * PortableMath.log1p(-p)));
            for (double rest = fraction() - chance; rest > 0 && chance > 0 && k < trials; rest -= chance) {
                chance *= (trials - k) / (k + 1) * p / (1 - p);
                k++;
            }
            return k;
        }
        double deviation = Math.sqrt(mean * (1 - p));
        double b = 1.15 + 2.53 * deviation;
        double a = 0.0248 * b + 0.01 * p - 0.0873;
        double mode = Math.floor(mean + p);
        while (count < MOST_DRAWS) {
            double u = fraction() - 0.5;
            double v = fraction();
            double edge = 0.5 - Math.abs(u);
            double k = Math.floor((2 * a / edge + b) * u + mean + 0.5);
            // A binomial chance is proportional to the product of two Poisson chances.
            if (k >= 0
                    && k <= trials
                    && ((edge >= 0.07 && v <= 0.92 - 4.2 / b)
                            || PortableMath.log(v * (2.83 + 5.1 / b) * deviation / (a / (edge * edge) + b))
                                    <= logPoisson(k, mean)
                                            + logPoisson(trials - k, failures)
                                            - logPoisson(mode, mean)
                                            - logPoisson(trials - mode, failures))) {
                return k;
            }
        }
        return mode;
    }

    /** Returns the logarithm of a Poisson chance, in a form whose large terms do not cancel. */
    private static double logPoisson(double k, double mean) {
        if (k < 16) {
            double factorial = 1;
            for (int i = 2; i <= k; i++) {
                factorial *= i;
            }
            return k * PortableMath.log(mean) - mean - PortableMath.log(factorial);
        }
        double stirling = (1.0 / 12 - (1.0 / 360 - 1 / (1260 * k * k)) / (k * k)) / k;
        return k - mean - k * PortableMath.log1p((k - mean) / mean) - PortableMath.log(2 * Math.PI * k) / 2 - stirling;
    }

    private double normal() {
        double radius = Math.sqrt(-2 * PortableMath.log(fraction()));
        return radius * PortableMath.sin((fraction() - 0.5) * Math.PI);
    }

    /** Neither zero nor one. */
    private double fraction() {
        return ((double) (Philox.bits(seed, ++count) >>> 12) + 0.5) * 0x1p-52;
    }
}
