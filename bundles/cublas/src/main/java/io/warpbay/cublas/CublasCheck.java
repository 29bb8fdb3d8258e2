package io.warpbay.cublas;

import io.warpbay.WarpbayException;
import io.warpbay.array.DType;
import io.warpbay.internal.backend.ComputeDevice;
import io.warpbay.internal.backend.Layout;
import io.warpbay.internal.backend.Memory;
import io.warpbay.internal.backend.View;
import io.warpbay.internal.cuda.GpuQueue;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;

/** Shows with a small product that a cuBLAS works on a GPU. */
final class CublasCheck {
    private static final int SIDE = 2;
    private static final int MATRIX_BYTES = SIDE * SIDE * Float.BYTES;
    private static final int WORKSPACE_BYTES = 1 << 16;

    private CublasCheck() {}

    /** Leaves at least so many handles ready. */
    static void run(Gemm gemm, ComputeDevice device, int handles) {
        GpuQueue queue = (GpuQueue) device.openQueue();
        try {
            gemm.handles().provide(device, queue, handles);
            Memory memory = queue.allocate(DType.UINT8, 2 * WORKSPACE_BYTES);
            try {
                multiply(gemm, device, queue, new View(memory, DType.FLOAT32, Layout.of(2 * SIDE * SIDE)));
            } finally {
                memory.free();
            }
        } finally {
            queue.release();
        }
    }

    private static void multiply(Gemm gemm, ComputeDevice device, GpuQueue queue, View matrices) {
        FloatBuffer host = FloatBuffer.wrap(new float[] {1, 2, 3, 4, 0, 0, 0, 0});
        queue.upload(host, matrices);
        long start = queue.address(matrices);
        Cublas.Matrices a = new Cublas.Matrices(start, SIDE, SIDE, true, SIDE, 0);
        Cublas.Matrices square = new Cublas.Matrices(start + MATRIX_BYTES, SIDE, SIDE, true, SIDE, 0);
        long handle = gemm.handles().borrow(device, queue);
        try {
            queue.submit(List.of(), List.of(matrices), stream -> {
                gemm.cublas().attach(handle, stream, start + WORKSPACE_BYTES, WORKSPACE_BYTES);
                gemm.cublas().gemm(handle, DType.FLOAT32, 1, a, a, 0, square, 1);
            });
        } finally {
            gemm.handles().giveBack(device, handle);
        }
        queue.download(matrices, host);
        if (!Arrays.equals(host.array(), new float[] {1, 2, 3, 4, 7, 10, 15, 22})) {
            throw new WarpbayException("Its cuBLAS gives a wrong result on " + device.id() + ".");
        }
    }
}
