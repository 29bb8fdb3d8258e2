package io.warpbay.devices.samples;

import io.warpbay.kernel.GridThread;
import java.util.concurrent.ThreadLocalRandom;

/** Kernels with records, random numbers and printing. */
public final class EverydayKernels {
    private static final Ray UP = new Ray(new Vec(0, 1), 3L, true);

    private EverydayKernels() {}

    /** Has constructors and methods of each kind. */
    public record Vec(float x, float y) {
        public Vec {
            y = Math.min(y, 100);
        }

        Vec(float both) {
            this(both, both);
        }

        static Vec plus(Vec a, Vec b) {
            return new Vec(a.x + b.x, a.y + b.y);
        }

        Vec plus(Vec other) {
            return plus(this, other);
        }

        Vec times(float factor) {
            return new Vec(x * factor, y * factor);
        }

        Vec ofLane(GridThread thread, int lane) {
            return new Vec(thread.shuffle(x, lane), thread.shuffle(y, lane));
        }

        void store(float[] pairs, int i) {
            pairs[2 * i] = x;
            pairs[2 * i + 1] = y;
        }
    }

    /** Holds another record. */
    public record Ray(Vec direction, long steps, boolean doubled) {
        Vec end() {
            Vec end = new Vec(0);
            for (long step = 0; step < steps; step++) {
                end = end.plus(doubled ? direction.times(2) : direction);
            }
            return end;
        }
    }

    static void walk(GridThread thread, Ray ray, float[] ends, Vec start) {
        int i = thread.globalX();
        if (2 * i < ends.length) {
            start.plus(ray.end().times(i)).plus(UP.end()).store(ends, i);
        }
    }

    static void walkFromNextLane(GridThread thread, Ray ray, float[] ends, Vec start) {
        int i = thread.globalX();
        Vec own = start.plus(ray.end().times(i - 1));
        thread.barrier();
        own.ofLane(thread, i + 1).plus(UP.end()).store(ends, i);
    }

    static void draw(GridThread thread, long seed, double[] values) {
        int at = 5 * thread.globalX();
        if (at < values.length) {
            values[at] = thread.randomFloat(seed);
            values[at + 1] = thread.randomDouble(seed);
            values[at + 2] = thread.randomInt(seed, 6);
            values[at + 3] = thread.randomLong(seed) >>> 63;
            values[at + 4] = thread.randomGaussian(seed);
        }
    }

    static void drawAsJavaDoes(GridThread thread, long unused, double[] values) {
        int at = 5 * thread.globalX();
        ThreadLocalRandom random = ThreadLocalRandom.current();
        if (at < values.length) {
            values[at] = random.nextFloat();
            values[at + 1] = Math.random();
            values[at + 2] = random.nextInt(6);
            values[at + 3] = random.nextLong() >>> 63;
            values[at + 4] = random.nextGaussian();
        }
    }

    static void print(GridThread thread, float[] x, int last) {
        if (thread.globalX() == 1) {
            for (int i = 0; i <= last; i++) {
                System.out.println("x[" + i + "] = " + x[i] + (x[i] > 0 ? " \"; %s $1 \u0001" : "") + (char) ('a' + i));
            }
            System.out.printf("%5d|%b|%x|%s%n", last, last > 0, -1L, 0.1);
            System.out.print(true);
            System.out.println();
        }
    }

    static void printMuch(GridThread thread, int[] unused) {
        System.out.println(thread.globalX());
    }
}
