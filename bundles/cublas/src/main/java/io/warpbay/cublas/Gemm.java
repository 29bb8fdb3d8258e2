package io.warpbay.cublas;

import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.Device;
import io.warpbay.device.DeviceKind;
import io.warpbay.internal.backend.BackendArray;
import io.warpbay.internal.backend.ComputeDevice;
import io.warpbay.internal.backend.Iteration;
import io.warpbay.internal.backend.Layout;
import io.warpbay.internal.backend.Lease;
import io.warpbay.internal.backend.View;
import io.warpbay.internal.cuda.GpuQueue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** General matrix products of arrays. What cuBLAS cannot take as it lies is copied first. */
record Gemm(Cublas cublas, Handles handles, RecentProducts recent) {
    private static final long SMALL_ELEMENTS = 1 << 16;
    private static final long SMALL_WORKSPACE = 1 << 20;

    void run(double alpha, NDArray a, NDArray b, double beta, NDArray c) {
        check(a, b, c);
        try (Scope temporaries = BackendArray.of(c).newestScope(List.of(a, b)).openScope()) {
            NDArray target = temporaries.borrow(c);
            NDArray left = stacked(temporaries.borrow(a), target);
            NDArray right = stacked(temporaries.borrow(b), target);
            if (a.size() == 0 || c.size() == 0) {
                target.assign(beta == 0 ? temporaries.zeros(c.dtype()) : target.multiply(beta));
            } else if (matricesOf(target).filter(Cublas.Matrices::byRows).isPresent()) {
                multiply(alpha, left, right, beta, target);
            } else {
                NDArray product = beta == 0 ? temporaries.empty(c.dtype(), c.shape()) : target.copy();
                multiply(alpha, left, right, beta, product);
                target.assign(product);
            }
        }
    }

    static long workspaceBytes(Device device, long largestOperand) {
        // NVIDIA's advice for large products: less makes cuBLAS pass over its fastest kernels.
        long advised = device.capability().orElseThrow().major() >= 9 ? 32 << 20 : 4 << 20;
        return largestOperand <= SMALL_ELEMENTS ? SMALL_WORKSPACE : advised;
    }

    /** Enqueues the product of the first two views into the third, all of which cuBLAS can take as they lie. */
    void enqueue(ComputeDevice device, GpuQueue queue, double alpha, double beta, List<View> views, View workspace) {
        View c = views.get(2);
        Iteration stack = new Iteration(
                c.layout(), IntStream.range(0, c.layout().rank() - 2).toArray(), views);
        long handle = handles.borrow(device, queue);
        try {
            for (long first = 0; first < stack.size(); first += stack.innerLength()) {
                List<Cublas.Matrices> run = new ArrayList<>();
                for (int i = 0; i < views.size(); i++) {
                    run.add(Cublas.Matrices.of(
                                    views.get(i).layout(),
                                    queue.address(views.get(i))
                                            + stack.distance(i, first)
                                                    * c.type().bytes(),
                                    stack.innerStride(i))
                            .orElseThrow());
                }
                Handles.retrying(
                        device,
                        () -> queue.submit(views.subList(0, 2), List.of(c, workspace), stream -> {
                            cublas.attach(
                                    handle,
                                    stream,
                                    queue.address(workspace),
                                    workspace.layout().size());
                            cublas.gemm(
                                    handle,
                                    c.type(),
                                    alpha,
                                    run.get(0),
                                    run.get(1),
                                    beta,
                                    run.get(2),
                                    stack.innerLength());
                        }));
            }
        } finally {
            handles.giveBack(device, handle);
        }
    }

    /** Each call takes a handle and a workspace, so the number of calls at once is bounded. */
    private void multiply(double alpha, NDArray a, NDArray b, double beta, NDArray c) {
        ComputeDevice device = (ComputeDevice) c.device();
        handles.limited(() -> {
            try (NDArray workspace = BackendArray.of(c)
                            .workspace(workspaceBytes(device, Math.max(a.size(), Math.max(b.size(), c.size()))));
                    Lease lease = BackendArray.of(c).lease(List.of(a, b), List.of(c, workspace))) {
                List<View> views = List.of(
                        lease.read().get(0),
                        lease.read().get(1),
                        lease.written().get(0));
                recent.note(device, views, beta);
                enqueue(
                        device,
                        (GpuQueue) lease.queue(),
                        alpha,
                        beta,
                        views,
                        lease.written().get(1));
            }
        });
    }

    /** Returns an operand with the leading axes of {@code c}, in memory that cuBLAS can read while it writes that. */
    private static NDArray stacked(NDArray operand, NDArray c) {
        long[] shape = c.shape();
        System.arraycopy(operand.shape(), operand.ndim() - 2, shape, c.ndim() - 2, 2);
        NDArray stack = operand.broadcastTo(shape);
        if (matricesOf(stack).isPresent() && !BackendArray.of(stack).mayOverlap(c)) {
            return stack;
        }
        // A matrix that the stack repeats is copied once.
        Layout layout = BackendArray.of(stack).layout();
        Index[] distinct = IntStream.range(0, c.ndim() - 2)
                .mapToObj(axis -> layout.stride(axis) == 0 ? Index.to(1) : Index.all())
                .toArray(Index[]::new);
        return stack.slice(distinct).copy().broadcastTo(shape);
    }

    private static Optional<Cublas.Matrices> matricesOf(NDArray array) {
        return Cublas.Matrices.of(BackendArray.of(array).layout(), 0, 0);
    }

    private static void check(NDArray a, NDArray b, NDArray c) {
        if (c.device().kind() != DeviceKind.CUDA) {
            throw new IllegalArgumentException("cuBLAS runs only on a GPU, but the arrays are on "
                    + c.device().id() + "; use matmul");
        }
        if (!c.dtype().isFloating() || a.dtype() != c.dtype() || b.dtype() != c.dtype()) {
            throw new IllegalArgumentException("gemm needs one floating-point type, but got "
                    + List.of(a.dtype(), b.dtype(), c.dtype()) + "; convert with astype");
        }
        if (Math.min(a.ndim(), b.ndim()) < 2
                || c.ndim() < Math.max(a.ndim(), b.ndim())
                || length(a, 1) != length(b, 2)
                || length(a, 2) != length(c, 2)
                || length(b, 1) != length(c, 1)) {
            throw new IllegalArgumentException(
                    "gemm needs the shapes [..., m, k], [..., k, n] and [..., m, n], but got "
                            + Stream.of(a, b, c)
                                    .map(array -> Arrays.toString(array.shape()))
                                    .toList());
        }
    }

    private static long length(NDArray array, int fromLast) {
        return array.shape()[array.ndim() - fromLast];
    }
}
