package io.warpbay.consumer;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.array.StreamPolicy;
import io.warpbay.kernel.Grid;
import io.warpbay.kernel.GridThread;
import io.warpbay.kernel.JavaKernels;
import java.util.Arrays;

/** Work for the translator, the compiler, the driver and cuBLAS. */
final class Computation {
    private Computation() {}

    /** Returns the device's id and the result, which a real device gives as {@code [14.0, 20.0, 30.0, 44.0]}. */
    static String run(ArrayService arrays, JavaKernels kernels) {
        try (Scope scope = arrays.openScope(StreamPolicy.OWN)) {
            NDArray x = scope.empty(DType.FLOAT32, 2, 2);
            kernels.compile(Computation.class, "count").launch(Grid.of(1, 4), x);
            // Only a product of more than 64 rows goes to cuBLAS.
            scope.empty(DType.FLOAT32, 65, 2).matmul(x).eval();
            return scope.device().id() + " "
                    + Arrays.toString(
                            x.map((float value) -> value + value).matmul(x).toFloatArray());
        }
    }

    static void count(GridThread thread, float[] values) {
        values[thread.globalX()] = thread.globalX() + 1;
    }
}
