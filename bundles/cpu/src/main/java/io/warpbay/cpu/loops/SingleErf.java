package io.warpbay.cpu.loops;

/** The error function of float32, in short loops without branches, which the JIT compiler turns into vector code. */
final class SingleErf {
    /** From here on, erf rounds to one. */
    private static final double END = 4;

    private SingleErf() {}

    /** Overwrites {@code wide} on the way. */
    static void apply(float[] x, double[] wide, float[] result, int count) {
        for (int i = 0; i < count; i++) {
            wide[i] = x[i];
        }
        clamp(wide, count);
        approximate(wide, count);
        for (int i = 0; i < count; i++) {
            result[i] = (float) wide[i];
        }
    }

    private static void clamp(double[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = Math.max(-END, Math.min(END, values[i]));
        }
    }

    /** A quotient of polynomials, fitted for the least greatest relative error up to the end, which is 1.7e-10. */
    private static void approximate(double[] values, int count) {
        for (int i = 0; i < count; i++) {
            double x = values[i];
            double s = x * x;
            double above = 1.0662640475279374e-6 * s + 6.094561854306099e-5;
            above = (above * s + 8.9295342617544e-4) * s + 0.010787413400814839;
            above = (above * s + 0.07753035102545881) * s + 0.3244965793416057;
            double below = 4.514607988442899e-8 * s + 1.068137818777413e-5;
            below = (below * s + 2.4356704459880095e-4) * s + 0.003323802005831682;
            below = (below * s + 0.02983825977339975) * s + 0.1756798629317283;
            values[i] = x * (above * s + 1.1283791669154017) / ((below * s + 0.620910931001879) * s + 1);
        }
    }
}
