package io.warpbay.consumer;

import io.warpbay.array.ArrayService;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.array.StreamPolicy;
import java.util.Arrays;

/** Work for the compiler, the driver and cuBLAS. */
final class Computation {
    private Computation() {}

    /** Returns the device's id and the result, which a real device gives as {@code [14.0, 20.0, 30.0, 44.0]}. */
    static String run(ArrayService arrays) {
        try (Scope scope = arrays.openScope(StreamPolicy.OWN)) {
            NDArray x = scope.array(new float[] {1, 2, 3, 4}).reshape(2, 2);
            return scope.device().id() + " "
                    + Arrays.toString(x.add(x).matmul(x).toFloatArray());
        }
    }
}
