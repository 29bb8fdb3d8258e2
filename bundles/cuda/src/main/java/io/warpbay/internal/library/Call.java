package io.warpbay.internal.library;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.internal.backend.BackendArray;
import io.warpbay.internal.backend.BackendScope;
import io.warpbay.internal.backend.ComputeDevice;
import io.warpbay.internal.backend.Lease;
import io.warpbay.internal.backend.View;
import io.warpbay.internal.cuda.GpuQueue;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * One call of a service, which has a handle to itself. What it hands to the library must not block in Java, and is
 * repeated if memory was short.
 *
 * @param <B> the library's functions
 */
public final class Call<B extends Binding> implements AutoCloseable {
    private final Loaded<B> loaded;
    private final ComputeDevice device;
    private final Loaded.Handle handle;

    Call(Loaded<B> loaded, ComputeDevice device) {
        this.loaded = loaded;
        this.device = device;
        this.handle = loaded.borrow(device);
    }

    /** Allocates scratch memory beside an array, which counts toward the quota. It is never empty. */
    public static NDArray workspace(NDArray beside, long bytes) {
        return BackendScope.of(beside.scope()).scratch(DType.UINT8, Math.max(1, bytes));
    }

    /** Returns the library's functions. */
    public B library() {
        return loaded.binding;
    }

    /** Asks the library something that touches no array, given the handle. */
    public <T> T ask(LongFunction<T> question) {
        return loaded.inContext(device, () -> question.apply(handle.address()));
    }

    /**
     * Lets the library enqueue work on arrays, on the stream of their newest scope and in order with all other work on
     * them.
     */
    public void submit(List<NDArray> read, List<NDArray> written, Consumer<Frame> work) {
        try (Lease lease =
                BackendArray.of(read.isEmpty() ? written.get(0) : read.get(0)).lease(read, written)) {
            GpuQueue queue = (GpuQueue) lease.queue();
            ToLongFunction<NDArray> addresses = array -> queue.address(
                    written.contains(array)
                            ? lease.written().get(written.indexOf(array))
                            : lease.read().get(read.indexOf(array)));
            submit(
                    queue,
                    lease.read(),
                    lease.written(),
                    (own, stream) -> work.accept(new Frame(own, stream, addresses)));
        }
    }

    /** As {@link #submit(List, List, Consumer)}, for memory that the caller holds already. */
    public void submit(GpuQueue queue, List<View> read, List<View> written, OnStream work) {
        List<View> changed = handle.state().isEmpty()
                ? written
                : Stream.concat(written.stream(), handle.state().stream()).toList();
        loaded.retrying(device, () -> {
            queue.submit(read, changed, stream -> {
                loaded.binding.direct(handle.address(), stream);
                work.run(handle.address(), stream);
            });
            return this;
        });
    }

    /**
     * Lets {@code user} have the plan for a key to itself. If none is cached, {@code maker} makes it from the handle.
     */
    public <P extends Plan> void withPlan(Object key, Class<P> type, LongFunction<P> maker, Consumer<P> user) {
        loaded.plans(device).use(key, type, () -> ask(maker), user, this::destroy);
    }

    /** Frees a plan that no cache has. */
    public void destroy(Plan plan) {
        loaded.free(device, plan::destroy);
    }

    @Override
    public void close() {
        loaded.giveBack(device, handle);
    }

    /** Work that is given a handle and its stream. */
    public interface OnStream {
        /** Enqueues it. */
        void run(long handle, long stream);
    }
}
