package io.warpbay.system.hosts;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.embed.Warpbay;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Times memory-bound work on awkward shapes, and prints each one's share of the bandwidth of a copy. */
public final class Cliffs {
    private static final int CALLS = 20;
    private static final long SIDE = 8192;

    private Cliffs() {}

    public static void main(String[] args) {
        try (Warpbay warpbay = Warpbay.start();
                Scope scope = warpbay.service(ArrayService.class).openScope()) {
            Job warmUp = new Job("warm-up", in -> in[0].add(in[0]).sum(), shape(1000));
            IntStream.range(0, 200).forEach(round -> rate(scope, DType.FLOAT32, warmUp));
            double copy = rate(scope, DType.FLOAT32, new Job("copy", in -> in[0].copy(), shape(1 << 27)));
            System.out.printf("A copy moves %.0f GB/s.%n%-32s float16 float32 float64%n", copy, "");
            for (Job job : jobs()) {
                System.out.printf("%-32s", job.name);
                for (DType type : List.of(DType.FLOAT16, DType.FLOAT32, DType.FLOAT64)) {
                    System.out.printf(" %6.0f%%", 100 * rate(scope, type, job) / copy);
                }
                System.out.println();
            }
        }
    }

    private static List<Job> jobs() {
        long[] line = shape(SIDE * SIDE);
        long[] odd = shape(SIDE * SIDE + 1);
        long[] square = shape(SIDE, SIDE);
        long[] oddSquare = shape(SIDE - 1, SIDE + 1);
        long[] tall = shape(10_000_000, 3);
        long[] flat = shape(3, 10_000_000);
        Function<NDArray[], NDArray> add = in -> in[0].add(in[1]);
        return List.of(
                new Job("add", add, line, line),
                new Job("add, odd length", add, odd, odd),
                new Job("add, off alignment", in -> off(in[0]).add(off(in[1])), odd, odd),
                new Job("write off alignment", in -> off(in[0]).assign(in[1]).slice(Index.to(0)), odd, line),
                new Job("add a row", add, square, shape(SIDE)),
                new Job("add a column", add, square, shape(SIDE, 1)),
                new Job("add a row, odd", add, oddSquare, shape(SIDE + 1)),
                new Job("add a column, odd", add, oddSquare, shape(SIDE - 1, 1)),
                new Job("add a row, 10^7 x 3", add, tall, shape(3)),
                new Job("transpose", in -> in[0].transpose().copy(), square),
                new Job("transpose, odd", in -> in[0].transpose().copy(), oddSquare),
                new Job("add a transpose", in -> in[0].add(in[1].transpose()), square, square),
                new Job("sum, odd length", in -> in[0].sum(), odd),
                new Job("sum, off alignment", in -> off(in[0]).sum(), odd),
                new Job("max", in -> in[0].max(), line),
                new Job("argmax", in -> in[0].argmax(), line),
                new Job("sum(0), odd", in -> in[0].sum(0), oddSquare),
                new Job("sum(1), odd", in -> in[0].sum(1), oddSquare),
                new Job("sum(0), 10^7 x 3", in -> in[0].sum(0), tall),
                new Job("sum(1), 10^7 x 3", in -> in[0].sum(1), tall),
                new Job("sum(0), 3 x 10^7", in -> in[0].sum(0), flat),
                new Job("sum(1), 3 x 10^7", in -> in[0].sum(1), flat),
                new Job("sum(1), 10^6 x 64", in -> in[0].sum(1), shape(1_000_000, 64)),
                new Job("sum(1), 400 x 400 x 400", in -> in[0].sum(1), shape(400, 400, 400)),
                new Job("sum(1), 401 x 403 x 405", in -> in[0].sum(1), shape(401, 403, 405)),
                new Job("softmax", in -> in[0].softmax(1), square),
                new Job("softmax, odd", in -> in[0].softmax(1), shape(65_537, 1001)),
                new Job("cumulativeSum, off alignment", in -> off(in[0]).cumulativeSum(0), odd),
                new Job("cumulativeSum(1), odd", in -> in[0].cumulativeSum(1), oddSquare));
    }

    /** Returns gigabytes a second, counting each input and the result once. */
    private static double rate(Scope outer, DType type, Job job) {
        try (Scope scope = outer.openScope()) {
            NDArray[] inputs = Stream.of(job.shapes)
                    .map(shape -> scope.arange(LongStream.of(shape).reduce(1, Math::multiplyExact))
                            .remainder(13)
                            .astype(type)
                            .reshape(shape)
                            .eval())
                    .toArray(NDArray[]::new);
            long bytes = Stream.concat(Stream.of(inputs), Stream.of(job.work.apply(inputs)))
                    .mapToLong(array -> array.size() * array.dtype().bytes())
                    .sum();
            Runnable batch = () -> {
                for (int call = 0; call < CALLS; call++) {
                    try (Scope own = scope.openScope()) {
                        job.work
                                .apply(Stream.of(inputs).map(own::borrow).toArray(NDArray[]::new))
                                .eval();
                    }
                }
            };
            long nanos = LongStream.generate(() -> scope.time(batch).toNanos())
                    .limit(7)
                    .sorted()
                    .toArray()[3];
            return (double) bytes * CALLS / nanos;
        }
    }

    private static NDArray off(NDArray array) {
        return array.slice(Index.from(1));
    }

    private static long[] shape(long... lengths) {
        return lengths;
    }

    private record Job(String name, Function<NDArray[], NDArray> work, long[]... shapes) {}
}
