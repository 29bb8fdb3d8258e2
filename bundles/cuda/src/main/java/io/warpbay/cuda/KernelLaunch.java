package io.warpbay.cuda;

import io.warpbay.cuda.compile.LoadedKernels;
import io.warpbay.cuda.driver.Cubin;
import io.warpbay.cuda.stream.Point;
import io.warpbay.internal.backend.Activity;
import io.warpbay.internal.backend.View;
import java.util.List;

/**
 * A kernel's way to the driver. It is one object that its callbacks refer to, since lambdas that each captured the
 * arguments would be a large share of a launch's cost.
 */
abstract class KernelLaunch {
    final StreamQueue queue;
    final List<View> read;
    final List<View> written;
    private final Object key;

    /** Takes the key under which the kernel's module is loaded. */
    KernelLaunch(StreamQueue queue, Object key, List<View> read, List<View> written) {
        this.queue = queue;
        this.key = key;
        this.read = read;
        this.written = written;
    }

    abstract Cubin cubin();

    abstract String name();

    abstract Activity activity();

    abstract void start(LoadedKernels.Loaded loaded);

    final void run() {
        queue.session().gate.call(() -> queue.session().pool.retrying(this::enqueue));
        queue.watch(() -> "the kernel " + name());
    }

    private Point enqueue() {
        try (LoadedKernels.Loaded loaded = queue.session().kernels.acquire(key, this::cubin)) {
            queue.launched(loaded);

            return queue.stream().enqueue(read, written, this::activity, stream -> start(loaded));
        }
    }
}
