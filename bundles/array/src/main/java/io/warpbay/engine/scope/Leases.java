package io.warpbay.engine.scope;

import io.warpbay.array.NDArray;
import io.warpbay.engine.storage.Handle;
import io.warpbay.internal.array.BackendArray;
import io.warpbay.internal.compiler.kernel.Routine;
import io.warpbay.internal.device.HostQueue;
import io.warpbay.internal.device.Lease;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lends arrays' memory to kernels and libraries. */
final class Leases {
    private Leases() {}

    /** Implements {@link BackendArray#runKernel}. */
    static void runKernel(
            ArrayScope payer,
            Routine kernel,
            NDArray[] arrays,
            int reads,
            BiConsumer<Lease, Consumer<RuntimeException>> work) {
        // Java checks its indices even if the kernel was translated without.
        if (!kernel.canFail() && !(payer.queue() instanceof HostQueue)) {
            try (Lease lease = take(payer, arrays, reads, null)) {
                work.accept(lease, thrown -> {
                    throw thrown;
                });
            }
            return;
        }
        FaultChecks.run(payer.graph(), payer.owner(), kernel, (array, flag) -> {
            try (Lease lease = take(payer, arrays, reads, array)) {
                work.accept(lease, thrown -> flag.note(() -> kernel.explain(thrown)));
                return flag;
            }
        });
    }

    /** Each launch of a kernel comes by here, so it does without streams. */
    static Lease take(ArrayScope payer, NDArray[] arrays, int reads, @Nullable Handle flag) {
        int flags = flag == null ? 0 : 1;
        Handle[] handles = new Handle[arrays.length + flags];
        for (int i = 0; i < reads; i++) {
            handles[i] = GraphArray.of(arrays[i]).handle();
        }
        if (flag != null) {
            handles[reads] = flag;
        }
        for (int i = reads; i < arrays.length; i++) {
            handles[i + flags] = GraphArray.of(arrays[i]).writable();
        }
        return payer.graph().lease(payer.owner(), handles, reads + flags);
    }
}
