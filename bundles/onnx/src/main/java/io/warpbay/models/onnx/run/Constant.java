package io.warpbay.models.onnx.run;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.NDArray;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An array that follows from the model and the shapes of its inputs. Its monitor guards its copies. */
final class Constant {
    private final Store store;
    private final @Nullable NDArray onHost;
    private @Nullable NDArray onDevice;
    private long @Nullable [] longs;
    private double @Nullable [] doubles;

    Constant(Store store, @Nullable NDArray onHost, @Nullable NDArray onDevice) {
        this.store = store;
        this.onHost = onHost;
        this.onDevice = onDevice;
    }

    Optional<NDArray> onHost() {
        return Optional.ofNullable(onHost);
    }

    synchronized NDArray onDevice() {
        if (onDevice == null) {
            onDevice = store.upload(requireNonNull(onHost));
        }
        return onDevice;
    }

    synchronized long[] longs() {
        if (longs == null) {
            longs = onHost().orElseGet(this::onDevice).toLongArray();
        }
        return longs;
    }

    synchronized double[] doubles() {
        if (doubles == null) {
            doubles = onHost().orElseGet(this::onDevice).toDoubleArray();
        }
        return doubles;
    }
}
