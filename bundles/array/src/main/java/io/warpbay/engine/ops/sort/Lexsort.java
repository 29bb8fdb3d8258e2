package io.warpbay.engine.ops.sort;

import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.engine.ops.index.Selection;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Temporaries;
import java.util.Arrays;
import java.util.stream.Stream;

/** Sorts by several keys, through one stable sort for each. */
public final class Lexsort {
    private Lexsort() {}

    /** Implements {@link Scope#lexsort}. */
    public static NDArray of(Scope owner, NDArray... keys) {
        if (keys.length == 0 || !Stream.of(keys).allMatch(key -> Arrays.equals(key.shape(), keys[0].shape()))) {
            throw new IllegalArgumentException(
                    "lexsort needs one or more keys of one shape, not [" + Axes.shapesOf(keys) + "]");
        }
        try (Temporaries temps = Temporaries.in(owner)) {
            NDArray order = temps.borrow(keys[0]).argsort();
            int last = order.ndim() - 1;
            for (int i = 1; i < keys.length; i++) {
                try (NDArray earlier = order;
                        NDArray key =
                                Selection.along(temps, keys[i], last, earlier).read(null);
                        NDArray moves = key.argsort()) {
                    order = Selection.along(temps, earlier, last, moves)
                            .read(null)
                            .eval();
                }
            }
            return temps.keep(order);
        }
    }
}
