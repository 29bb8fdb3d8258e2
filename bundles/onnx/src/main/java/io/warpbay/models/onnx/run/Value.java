package io.warpbay.models.onnx.run;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import org.jspecify.annotations.Nullable;

/**
 * What a name of a graph stands for during a run.
 *
 * @param array the values, unless they are a constant
 * @param isOfModel whether it is the same for all shapes of inputs
 */
record Value(@Nullable NDArray array, @Nullable Constant constant, boolean isOfModel) {
    static Value of(NDArray array) {
        return new Value(array, null, false);
    }

    /** Returns it on the model's device. */
    NDArray onDevice() {
        return array != null ? array : requireNonNull(constant).onDevice();
    }

    /** Returns it as it crosses the border of a subgraph, where one name can stand for different constants. */
    Value passed(Scope scope) {
        return array != null ? of(scope.borrow(array)) : new Value(null, constant, false);
    }

    void close() {
        if (array != null) {
            array.close();
        }
    }
}
