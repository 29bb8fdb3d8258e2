package io.warpbay.internal.math;

import io.warpbay.array.NDArray;
import io.warpbay.internal.device.Workers;
import io.warpbay.internal.memory.View;
import java.util.Optional;

/** The service through which an optional bundle speeds up the CPU's linear algebra. */
public interface HostAlgebra {
    /** Does what {@code WorkQueue.matmul} does, unless the type or the size is better left to Java. */
    boolean multiply(Workers workers, View a, View b, View product);

    /** Returns what factors a stack whose results have at most so many columns, unless that is better left to Java. */
    Optional<Factorizations> forStack(NDArray stack, long columns);
}
