package io.warpbay.cublas;

import io.warpbay.device.CudaException;
import io.warpbay.device.Device;
import io.warpbay.device.OutOfDeviceMemoryException;
import io.warpbay.internal.backend.ComputeDevice;
import io.warpbay.internal.cuda.GpuQueue;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * cuBLAS handles, lent to one caller at a time. There are as many as there have been calls at once, which is bounded.
 */
final class Handles {
    private static final Logger LOG = LoggerFactory.getLogger(Handles.class);
    /** The ways in which cuBLAS says that it found no memory. */
    private static final Set<String> SHORTAGES = Set.of("CUBLAS_STATUS_NOT_INITIALIZED", "CUBLAS_STATUS_ALLOC_FAILED");
    /** About what a handle takes; cuBLAS does not tell. */
    private static final long HANDLE_BYTES = 8 << 20;

    private static final int MOST_CALLS = 8;

    private final Cublas cublas;
    private final Semaphore calls = new Semaphore(MOST_CALLS);
    private final Map<ComputeDevice, Integer> counts = new ConcurrentHashMap<>();
    private final Map<ComputeDevice, Deque<Long>> idle = new ConcurrentHashMap<>();

    Handles(Cublas cublas) {
        this.cublas = cublas;
    }

    long borrow(ComputeDevice device, GpuQueue queue) {
        Long handle = idleOn(device).poll();
        return handle != null ? handle : create(device, queue);
    }

    /** Runs a call once there is room for it. A call only enqueues, so that is soon. */
    void limited(Runnable call) {
        calls.acquireUninterruptibly();
        try {
            call.run();
        } finally {
            calls.release();
        }
    }

    int count(ComputeDevice device) {
        return counts.getOrDefault(device, 0);
    }

    void provide(ComputeDevice device, GpuQueue queue, int count) {
        while (count(device) < count) {
            giveBack(device, create(device, queue));
        }
    }

    private long create(ComputeDevice device, GpuQueue queue) {
        long[] created = new long[1];
        retrying(device, () -> queue.submit(List.of(), List.of(), stream -> created[0] = cublas.create()));
        counts.merge(device, 1, Integer::sum);
        return created[0];
    }

    void giveBack(ComputeDevice device, long handle) {
        idleOn(device).push(handle);
    }

    /** Calls the library and, if that may have lacked memory, gives back what is cached and calls it once more. */
    static void retrying(Device device, Runnable call) {
        for (boolean trimmed = false; ; trimmed = true) {
            try {
                call.run();
                return;
            } catch (CudaException e) {
                if (!SHORTAGES.contains(e.codeName())) {
                    throw e;
                }
                if (trimmed) {
                    throw new OutOfDeviceMemoryException(
                            device.id(),
                            HANDLE_BYTES,
                            device.memory(),
                            "cuBLAS needs about that much for itself (" + e.getMessage() + "); close some arrays.");
                }
                LOG.debug("Handled: {}; trying again with the pool trimmed", e.getMessage());
                device.trim();
            }
        }
    }

    void destroy() {
        idle.forEach((device, handles) -> {
            try {
                ((GpuQueue) device.sharedQueue())
                        .submit(List.of(), List.of(), stream -> handles.forEach(cublas::destroy));
            } catch (CudaException | IllegalStateException e) {
                LOG.debug("Handled: destroying the handles on {} failed", device.id(), e);
            }
        });
    }

    private Deque<Long> idleOn(ComputeDevice device) {
        return idle.computeIfAbsent(device, unused -> new ConcurrentLinkedDeque<>());
    }
}
