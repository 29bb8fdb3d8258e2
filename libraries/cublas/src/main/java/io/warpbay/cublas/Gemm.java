package io.warpbay.cublas;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.device.CudaException;
import io.warpbay.device.Device;
import io.warpbay.internal.array.BackendArray;
import io.warpbay.internal.cuda.GpuQueue;
import io.warpbay.internal.device.Lease;
import io.warpbay.internal.library.LibraryCall;
import io.warpbay.internal.math.Matrices;
import io.warpbay.internal.math.Temporaries;
import io.warpbay.internal.math.Types;
import io.warpbay.internal.memory.Iteration;
import io.warpbay.internal.memory.View;
import io.warpbay.internal.nvidia.Defect;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** General matrix products of arrays. What cuBLAS cannot take as it lies is copied first. */
record Gemm(LibraryCall<Cublas> call, RecentProducts recent, boolean tf32) {
    /** Room for 64 partial sums in single precision, where cuBLAS splits a long inner axis. */
    private static final long BYTES_PER_RESULT = 256;

    private static final long SMALL_WORKSPACE = 1 << 20;

    private static final int FIRST_WITH_BFLOAT16 = 8;
    private static final long LONGEST_SOUND_VECTOR = 3_145_680;

    void run(double alpha, NDArray a, NDArray b, double beta, NDArray c) {
        DType type = computedAs(c);
        try (Temporaries temps = Temporaries.on(c, a, b)) {
            NDArray target = temps.borrow(c);
            NDArray left = Matrices.evenlySpaced(Strided.readable(temps.borrow(a, type), target));
            NDArray right = Matrices.evenlySpaced(Strided.readable(temps.borrow(b, type), target));
            Optional<Strided> lies =
                    Strided.of(target).filter(any -> type == c.dtype() && !Matrices.takesManySmallCalls(target));
            if (a.size() == 0 || c.size() == 0) {
                target.assign(beta == 0 ? temps.scope().zeros(c.dtype()) : target.multiply(beta));
            } else if (beta != 0 && isLongVectorOnFaultyGpu(c)) {
                NDArray product = temps.scratch(type, c.shape());
                multiply(alpha, left, right, 0, product);
                target.assign(product.add(target.multiply(beta)));
            } else if (lies.isEmpty()) {
                NDArray product = beta == 0 ? temps.scratch(type, c.shape()) : target.astype(type);
                multiply(alpha, left, right, beta, product);
                target.assign(product);
            } else if (lies.get().byRows()) {
                multiply(alpha, left, right, beta, target);
            } else {
                multiply(alpha, right.matrixTranspose(), left.matrixTranspose(), beta, target.matrixTranspose());
            }
        }
    }

    /** Older GPUs have no bfloat16. */
    static DType computedAs(NDArray array) {
        return array.dtype() == DType.BFLOAT16
                        && array.device().capability().orElseThrow().major() < FIRST_WITH_BFLOAT16
                ? DType.FLOAT32
                : array.dtype();
    }

    /** It follows the result's size, so that many small requests against large weights do not hold 32 MiB each. */
    static long workspaceBytes(Device device, long results) {
        // NVIDIA's advice for large products: less makes cuBLAS pass over its fastest kernels.
        long advised = device.capability().orElseThrow().major() >= 9 ? 32 << 20 : 4 << 20;
        return Math.max(
                SMALL_WORKSPACE, Long.highestOneBit(Math.min(results, advised / BYTES_PER_RESULT) * BYTES_PER_RESULT));
    }

    /** Enqueues the product of the first two views into the third, all of which cuBLAS can take as they lie. */
    void enqueue(GpuQueue queue, double alpha, double beta, List<View> views, View workspace) {
        View c = views.get(2);
        Iteration stack = new Iteration(
                c.layout(), IntStream.range(0, c.layout().rank() - 2).toArray(), views);
        IntFunction<Strided> lies =
                i -> Strided.of(views.get(i).layout(), stack.innerStride(i)).orElseThrow();
        Cublas.Product product = new Cublas.Product(c.type(), tf32, lies.apply(0), lies.apply(1), lies.apply(2));
        for (long first = 0; first < stack.size(); first += stack.innerLength()) {
            long[] at = new long[views.size()];
            for (int i = 0; i < at.length; i++) {
                at[i] = queue.address(views.get(i))
                        + stack.distance(i, first) * c.type().bytes();
            }
            call.submit(queue, views.subList(0, 2), List.of(c, workspace), (handle, stream) -> {
                call.library()
                        .lend(
                                handle,
                                queue.address(workspace),
                                workspace.layout().size());
                call.library().gemm(handle, product, alpha, beta, stack.innerLength(), at[0], at[1], at[2]);
            });
        }
    }

    private static boolean isVector(NDArray matrices) {
        return Matrices.rows(matrices) == 1 || Matrices.columns(matrices) == 1;
    }

    private static boolean isLongVectorOnFaultyGpu(NDArray c) {
        return c.size() > LONGEST_SOUND_VECTOR
                && isVector(c)
                && Defect.LONG_VECTOR.touches(c.device().capability().orElseThrow());
    }

    /** Array operations stand in where cuBLAS has {@link Defect#REFUSED_VECTOR}. */
    private void multiply(double alpha, NDArray a, NDArray b, double beta, NDArray c) {
        try {
            multiplyInLibrary(alpha, a, b, beta, c);
        } catch (CudaException e) {
            if (!e.codeName().endsWith("NOT_SUPPORTED") || !isVector(c)) {
                throw e;
            }
            DType type = Types.precise(c.dtype());
            NDArray product = a.astype(type)
                    .expandDims(-1)
                    .multiply(b.expandDims(-3))
                    .sum(-2)
                    .multiply(alpha);
            c.assign(beta == 0 ? product : product.add(c.multiply(beta)));
        }
    }

    private void multiplyInLibrary(double alpha, NDArray a, NDArray b, double beta, NDArray c) {
        NDArray workspace = LibraryCall.workspace(c, workspaceBytes(c.device(), c.size()));
        try (Lease lease = BackendArray.of(c).lease(List.of(a, b), List.of(c, workspace))) {
            List<View> views = List.of(
                    lease.read().get(0), lease.read().get(1), lease.written().get(0));
            recent.note(c.device(), views, beta);
            enqueue(
                    (GpuQueue) lease.queue(),
                    alpha,
                    beta,
                    views,
                    lease.written().get(1));
        }
    }
}
