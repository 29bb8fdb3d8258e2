package io.warpbay.internal.dnn;

import io.warpbay.array.NDArray;
import io.warpbay.dnn.Dnn;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Matrices;
import io.warpbay.internal.math.Temporaries;
import io.warpbay.internal.math.Types;
import java.util.Arrays;
import java.util.function.Function;

/** The checks of operands that need no shapes worked out. */
public final class LayerChecks {
    private LayerChecks() {}

    /** Refuses what {@link Dnn#attention} does not take. */
    public static void checkAttention(NDArray q, NDArray k, NDArray v) {
        Types.commonReal("attention", q, k, v);
        if (q.ndim() != 4
                || k.ndim() != 4
                || v.ndim() != 4
                || !Arrays.equals(Axes.leading(q, 2), Axes.leading(k, 2))
                || !Arrays.equals(Axes.leading(k, 1), Axes.leading(v, 1))
                || Matrices.columns(q) != Matrices.columns(k)) {
            throw new IllegalArgumentException(
                    "attention needs the shapes [b, h, m, d], [b, h, n, d] and [b, h, n, e], but got "
                            + Axes.shapesOf(q, k, v));
        }
    }

    /** Runs a job on temporaries, for operands of one shape and type. */
    public static NDArray ofOneShape(String name, Function<Temporaries, NDArray> job, NDArray... operands) {
        Types.commonReal(name, operands);
        Images.checkShape("dy", operands[operands.length - 1], operands[0].shape());
        try (Temporaries temps = Temporaries.on(operands[0], operands)) {
            return temps.keep(job.apply(temps));
        }
    }
}
