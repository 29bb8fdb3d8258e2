package io.warpbay.dnn;

import java.util.List;
import java.util.stream.IntStream;

/** The numbers that a window has for each spatial axis. */
final class Steps {
    private Steps() {}

    static List<Integer> of(int... values) {
        return IntStream.of(values).boxed().toList();
    }

    static List<Integer> checked(String name, List<Integer> values, int least) {
        if (values.isEmpty() || values.stream().anyMatch(value -> value < least)) {
            throw new IllegalArgumentException(
                    "The " + name + " must be one or more numbers of at least " + least + ", but is " + values);
        }
        return List.copyOf(values);
    }
}
