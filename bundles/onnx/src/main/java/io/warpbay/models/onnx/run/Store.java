package io.warpbay.models.onnx.run;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.onnx.Precision;

/** Where the constants of a model, or of one signature, are kept. Those on the device are frozen. */
record Store(Scope device, Scope host, Precision precision) implements AutoCloseable {
    /** Larger arrays are weights or masks, and no shapes. */
    static final long MOST_ON_HOST = 1 << 12;

    private static final double GREATEST_HALF = 65_504;

    Store nested() {
        return new Store(device.openScope(), host.openScope(), precision);
    }

    /** Takes an array that has been computed on the host. */
    Constant keep(NDArray onHost) {
        return onHost.size() > MOST_ON_HOST
                ? new Constant(this, null, upload(onHost))
                : new Constant(this, onHost.copy().eval().moveTo(host), null);
    }

    /** Takes one from the device. A view of other constants takes no memory. */
    Constant keepOnDevice(NDArray array) {
        return new Constant(this, null, device.borrow(narrowed(array)).freeze().moveTo(device));
    }

    NDArray upload(NDArray onHost) {
        return narrowed(onHost).toDevice(device).freeze().moveTo(device);
    }

    DType inPrecision(DType type) {
        return type == DType.FLOAT32 && precision == Precision.HALF ? DType.FLOAT16 : type;
    }

    /** A mask's lowest float32 must stay finite, or a zero times it would be NaN. */
    NDArray narrowed(NDArray array) {
        return inPrecision(array.dtype()) == array.dtype()
                ? array
                : array.isinf()
                        .where(array, array.clip(-GREATEST_HALF, GREATEST_HALF))
                        .astype(DType.FLOAT16);
    }

    /** The same for a scalar, which keeps its digits. It takes the type that it has on the device. */
    double narrowed(double value, DType type) {
        return type == DType.FLOAT16 && Double.isFinite(value)
                ? Math.max(-GREATEST_HALF, Math.min(value, GREATEST_HALF))
                : value;
    }

    @Override
    public void close() {
        try (host) {
            device.close();
        }
    }
}
