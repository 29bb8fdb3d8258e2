package io.warpbay.internal.library;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.internal.array.BackendArray;
import io.warpbay.internal.array.BackendScope;
import io.warpbay.internal.cuda.GpuQueue;
import io.warpbay.internal.device.ComputeDevice;
import io.warpbay.internal.device.Lease;
import io.warpbay.internal.memory.View;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * One call of a service. What it hands to the library must not block in Java, and is repeated if memory was short.
 *
 * <p>It has a handle only while the library runs. Computing a deferred operand may take a handle too, so whoever has
 * one must wait for no array.
 *
 * @param <B> the library's functions
 */
public final class LibraryCall<B extends Binding> {
    private final LibraryInstance<B> instance;
    private final ComputeDevice device;

    LibraryCall(LibraryInstance<B> instance, ComputeDevice device) {
        this.instance = instance;
        this.device = device;
    }

    /** Allocates scratch memory beside an array, which counts toward the quota. It is never empty. */
    public static NDArray workspace(NDArray beside, long bytes) {
        return BackendScope.of(beside.scope()).scratch(DType.UINT8, Math.max(1, bytes));
    }

    /** Returns the library's functions. */
    public B library() {
        return instance.binding;
    }

    /** Asks the library something that touches no array, given the handle. */
    public <T> T ask(LongFunction<T> question) {
        return withHandle(handle -> instance.inContext(
                device,
                () -> withEnoughStack((GpuQueue) device.sharedQueue(), () -> question.apply(handle.address()))));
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
        withHandle(handle -> enqueue(handle, queue, read, written, work));
        queue.watch(() -> "a call of " + instance.name);
    }

    private Object enqueue(
            LibraryInstance.Handle handle, GpuQueue queue, List<View> read, List<View> written, OnStream work) {
        List<View> changed = handle.state().isEmpty()
                ? written
                : Stream.concat(written.stream(), handle.state().stream()).toList();
        queue.useLibrary(instance.name, instance.binding.isRecordable(), instance.lifetime());
        return instance.retrying(device, () -> {
            queue.submit(
                    instance.name,
                    read,
                    changed,
                    stream -> outsideCaptures(
                            queue,
                            () -> withEnoughStack(queue, () -> {
                                instance.binding.direct(handle.address(), stream);
                                work.run(handle.address(), stream);
                                return this;
                            })));
            return this;
        });
    }

    /**
     * Lets {@code user} have the plan for a key to itself. If none is cached, {@code maker} makes it from the handle.
     */
    public <P extends Plan> void withPlan(Object key, Class<P> type, LongFunction<P> maker, Consumer<P> user) {
        Supplier<P> making = () -> withHandle(handle -> instance.planning(
                device, () -> withEnoughStack((GpuQueue) device.sharedQueue(), () -> maker.apply(handle.address()))));
        instance.plans(device).use(key, type, making, user, this::destroy);
    }

    /** Frees a plan that no cache has. */
    public void destroy(Plan plan) {
        instance.free(device, plan);
    }

    private <T> T outsideCaptures(GpuQueue queue, Supplier<T> call) {
        return instance.binding.synchronisesDevice() ? queue.exclusively(false, call) : call.get();
    }

    private <T> T withEnoughStack(GpuQueue queue, Supplier<T> call) {
        Supplier<T> watched = instance.watched(call);
        return instance.binding.needsDeepStack() ? queue.onDeepStack(watched) : watched.get();
    }

    private <T> T withHandle(Function<LibraryInstance.Handle, T> work) {
        LibraryInstance.Handle handle = instance.borrow(device);
        try {
            return work.apply(handle);
        } finally {
            instance.giveBack(device, handle);
        }
    }

    /** Work that is given a handle and its stream. */
    public interface OnStream {
        /** Enqueues it. */
        void run(long handle, long stream);
    }
}
