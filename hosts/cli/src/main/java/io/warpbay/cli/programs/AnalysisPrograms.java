package io.warpbay.cli.programs;

import io.warpbay.array.AttentionOptions;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.SignalFunctions;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Single functions of statistics, signals and networks, on large inputs. */
final class AnalysisPrograms {
    static final List<WholeProgram> ALL = List.of(
            WholeProgram.of(
                    "median", 3, in -> List.of(in.floats(1, in.shrunk(1 << 24)).add(2)), x -> x[0].median()),
            WholeProgram.of(
                    "quantiles_of_rows",
                    3,
                    in -> List.of(in.floats(1, in.shrunk(4096), 4096)),
                    x -> x[0].quantile(new double[] {0.05, 0.5, 0.95}, 1)),
            WholeProgram.of(
                    "sums_by_key",
                    3,
                    in -> List.of(
                            in.indices(2, 500, in.shrunk(1 << 25)),
                            in.floats(1, in.shrunk(1 << 25)).abs()),
                    x -> x[0].groupBy().sum(x[1])),
            WholeProgram.of(
                    "convolve_31",
                    5,
                    in -> List.of(in.floats(1, in.shrunk(1 << 24)), in.floats(2, 31)),
                    x -> x[0].convolve(x[1])),
            WholeProgram.of(
                    "convolve_511",
                    3,
                    in -> List.of(in.floats(1, in.shrunk(1 << 22)), in.floats(2, 511)),
                    x -> x[0].convolve(x[1])),
            WholeProgram.of(
                    "convolve_7_by_7",
                    5,
                    in -> List.of(in.floats(1, in.shrunk(4096), 4096), in.floats(2, 7, 7)),
                    x -> x[0].convolve2d(x[1], SignalFunctions.Mode.SAME)),
            WholeProgram.of(
                    "masked_attention",
                    5,
                    AnalysisPrograms::sequences,
                    x -> x[0].attention(x[1], x[2], AttentionOptions.DEFAULT.withKeyMask(x[3]))));

    private AnalysisPrograms() {}

    private static List<NDArray> sequences(Inputs in) {
        long length = in.shrunk(512);
        return Stream.concat(
                        IntStream.rangeClosed(1, 3).mapToObj(seed -> in.noise(DType.FLOAT16, seed, 32, 12, length, 64)),
                        Stream.of(in.scope()
                                .arange(length)
                                .less(in.floats(4, 32, 1).add(3).multiply(length / 4.0))))
                .toList();
    }
}
