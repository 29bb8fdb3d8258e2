package io.warpbay.cli.programs;

import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A function of arrays, and the inputs on which it is timed. */
public final class WholeProgram {
    /** All of them, in the order in which they are timed. */
    public static final List<WholeProgram> ALL = Stream.of(
                    NetworkPrograms.ALL, NumericPrograms.ALL, DataPrograms.ALL, FieldPrograms.ALL, AnalysisPrograms.ALL)
            .flatMap(List::stream)
            .toList();

    final int callsPerBatch;
    final Function<Inputs, List<NDArray>> inputs;

    /** Gives the function of the inputs, for a scope that lasts as long as those. */
    final BiFunction<Scope, List<NDArray>, Supplier<List<NDArray>>> preparation;

    private final String name;

    WholeProgram(
            String name,
            int callsPerBatch,
            Function<Inputs, List<NDArray>> inputs,
            BiFunction<Scope, List<NDArray>, Supplier<List<NDArray>>> preparation) {
        this.name = name;
        this.callsPerBatch = callsPerBatch;
        this.inputs = inputs;
        this.preparation = preparation;
    }

    static WholeProgram of(
            String name,
            int callsPerBatch,
            Function<Inputs, List<NDArray>> inputs,
            Function<NDArray[], NDArray> function) {
        return ofSeveral(name, callsPerBatch, inputs, arrays -> List.of(function.apply(arrays)));
    }

    static WholeProgram ofSeveral(
            String name,
            int callsPerBatch,
            Function<Inputs, List<NDArray>> inputs,
            Function<NDArray[], List<NDArray>> function) {
        return new WholeProgram(
                name, callsPerBatch, inputs, (scope, arrays) -> () -> function.apply(arrays.toArray(new NDArray[0])));
    }

    /** Returns the name on the command line. */
    @Override
    public String toString() {
        return name;
    }
}
