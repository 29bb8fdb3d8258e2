package io.warpbay.system;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.array.StreamPolicy;
import io.warpbay.embed.Warpbay;
import java.util.Map;

/** A Warpbay with one scope, for the tests that run in a child JVM. */
record Running(Warpbay warpbay, Scope scope) implements AutoCloseable {
    static Running start() {
        return start(Map.of());
    }

    static Running start(Map<String, String> settings) {
        Warpbay warpbay = Warpbay.start(settings);
        return new Running(warpbay, warpbay.service(ArrayService.class).openScope());
    }

    NDArray mebibytes(long count) {
        return scope.empty(DType.UINT8, count << 20);
    }

    /** Calls the compiler, the driver and cuBLAS. */
    void work() {
        try (Scope own = scope.openScope(StreamPolicy.OWN)) {
            NDArray x = own.array(new float[99 * 99]).reshape(99, 99);
            own.time(() -> x.add(x).matmul(x).toFloatArray());
        }
    }

    /** Leaves the scope open, so that stopping must free what it has. */
    @Override
    public void close() {
        warpbay.close();
    }
}
