package io.warpbay.cpu.math;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.internal.backend.Parts;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Work;
import java.nio.DoubleBuffer;

/** Arrays as the Java libraries have them: doubles in row-major order, a complex value as two. */
final class Doubles {
    private Doubles() {}

    static double[] of(NDArray array) {
        if (!array.dtype().isComplex()) {
            return array.toDoubleArray();
        }
        try (Work work = Work.on(array)) {
            NDArray own = work.take(array);
            NDArray pairs = work.scratch(DType.FLOAT64, array.size(), 2);
            Axes.cut(pairs, 1, Index.at(0)).assign(own.real().reshape(array.size()));
            Axes.cut(pairs, 1, Index.at(1)).assign(own.imag().reshape(array.size()));
            return pairs.toDoubleArray();
        }
    }

    /** Fills an array from the first values. */
    static void write(double[] values, NDArray target) {
        try (Work work = Work.on(target)) {
            int parts = Parts.count(target.dtype());
            NDArray all = work.scratch(DType.FLOAT64, Axes.extended(target.shape(), parts))
                    .copyFrom(DoubleBuffer.wrap(values, 0, (int) target.size() * parts));
            NDArray real = Axes.cut(all, -1, Index.at(0));
            target.assign(parts == 1 ? real : real.complex(Axes.cut(all, -1, Index.at(1))));
        }
    }
}
