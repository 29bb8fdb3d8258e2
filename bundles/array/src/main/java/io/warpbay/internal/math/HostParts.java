package io.warpbay.internal.math;

import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Takes an array through the host in parts of bounded size. */
public final class HostParts {
    private static final int BYTES = 16 << 20;

    private HostParts() {}

    /** Calls {@code transfer} with each part in row-major order. They are views if the array is contiguous. */
    public static <E extends Exception> void forEach(NDArray array, ByteOrder order, Transfer<E> transfer) throws E {
        int width = array.dtype().bytes();
        ByteBuffer buffer =
                ByteBuffer.allocate((int) Math.min(BYTES, array.size() * width)).order(order);
        try (NDArray flat = array.reshape(-1)) {
            for (long start = 0; start < flat.size(); start += BYTES / width) {
                try (NDArray part = flat.slice(Index.range(start, start + BYTES / width))) {
                    transfer.run(part, start, buffer.clear().limit((int) part.size() * width));
                }
            }
        }
    }

    /** What is done with each part. */
    public interface Transfer<E extends Exception> {
        /** Takes the part that begins at element {@code start}, and a buffer of just its size. */
        void run(NDArray part, long start, ByteBuffer buffer) throws E;
    }
}
