package io.warpbay.javakernel.translate;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A C function that stands for a method.
 *
 * @param translated whether it is a translation, which takes a {@code java::Fault} first
 * @param written the numbers of the parameters whose elements it may change
 * @param atomic those of them that it changes with atomics
 */
record Callee(String name, boolean translated, boolean canFail, Set<Integer> written, Set<Integer> atomic) {
    static Callee builtIn(String name) {
        return new Callee(name, false, false, Set.of(), Set.of());
    }

    String call(List<String> arguments) {
        return Stream.concat(translated ? Stream.of("fault") : Stream.empty(), arguments.stream())
                .collect(Collectors.joining(", ", name + "(", ")"));
    }
}
