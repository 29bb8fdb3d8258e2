package io.warpbay.internal.library;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.array.DType;
import io.warpbay.cuda.stream.OrderedMemory;
import io.warpbay.device.CudaException;
import io.warpbay.device.Device;
import io.warpbay.device.OutOfDeviceMemoryException;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.cuda.Gate;
import io.warpbay.internal.cuda.GpuQueue;
import io.warpbay.internal.device.ComputeDevice;
import io.warpbay.internal.host.ForeignCalls;
import io.warpbay.internal.loader.NativeProcess;
import io.warpbay.internal.memory.View;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One copy of a library, with its handles and plans on each GPU. There are as many handles as there have been calls at
 * once, which is bounded.
 */
final class LibraryInstance<B extends Binding> {
    private static final Logger LOG = LoggerFactory.getLogger(LibraryInstance.class);
    private static final int MOST_CALLS = 8;
    /** The ways in which the libraries say that they found no memory. */
    private static final Pattern SHORTAGE = Pattern.compile(".*(NOT_INITIALIZED|ALLOC(ATION)?_FAILED)");
    /** About what a handle takes; no library tells. */
    private static final long HANDLE_BYTES = 8 << 20;

    final B binding;
    final String name;
    final NativeProcess process;
    private final Runnable shutLog;
    private final Map<ComputeDevice, OnDevice> devices = new ConcurrentHashMap<>();

    /** Open until anything is freed that a recorded graph may refer to. */
    private final AtomicReference<Gate> lifetime;

    LibraryInstance(String name, NativeProcess process, B binding, Runnable shutLog) {
        this.process = process;
        lifetime = new AtomicReference<>(new Gate(name));
        this.shutLog = shutLog;
        this.name = name;
        this.binding = binding;
    }

    /** Lends a handle once there is room for another call. */
    Handle borrow(ComputeDevice device) {
        OnDevice own = on(device);
        own.calls.acquireUninterruptibly();
        try {
            Handle idle = own.idle.poll();
            return idle != null ? idle : create(device);
        } catch (RuntimeException | Error e) {
            own.calls.release();
            throw e;
        }
    }

    void giveBack(ComputeDevice device, Handle handle) {
        on(device).idle.push(handle);
        on(device).calls.release();
    }

    Gate lifetime() {
        return requireNonNull(lifetime.get());
    }

    Plans plans(ComputeDevice device) {
        return on(device).plans;
    }

    int countHandles(ComputeDevice device) {
        return on(device).count.get();
    }

    void provideHandles(ComputeDevice device, int count) {
        while (countHandles(device) < count) {
            on(device).idle.push(create(device));
        }
    }

    /** Calls the library in a GPU's context, without holding up any stream. */
    <T> T inContext(ComputeDevice device, Supplier<T> call) {
        return retrying(device, () -> ((GpuQueue) device.sharedQueue()).inContext(call));
    }

    /** Returns a call that the watchdog knows of while it lasts. */
    <T> Supplier<T> watched(Supplier<T> call) {
        return () -> {
            try (ForeignCalls.Call known = ForeignCalls.intoDriver(name)) {
                return call.get();
            }
        };
    }

    /** As {@link #inContext}, for making or destroying a plan. */
    <T> T planning(ComputeDevice device, Supplier<T> call) {
        return binding.plansOnDevice() ? exclusively(device, true, call) : inContext(device, call);
    }

    /** Calls the library and, if that may have lacked memory, gives back what is cached and calls it once more. */
    <T> T retrying(Device device, Supplier<T> call) {
        for (boolean trimmed = false; ; trimmed = true) {
            try {
                return call.get();
            } catch (CudaException e) {
                if (!SHORTAGE.matcher(e.codeName()).matches()) {
                    throw e;
                }
                if (trimmed) {
                    throw new OutOfDeviceMemoryException(
                            device.id(),
                            HANDLE_BYTES,
                            device.memory(),
                            name + " needs about that much for itself (" + e.getMessage() + "); close some arrays.");
                }
                LOG.debug("Handled: {}; trying again with the pool trimmed", e.getMessage());
                device.trim();
            }
        }
    }

    /** Waits for the replays in flight, and has later ones record their work anew. */
    void expireRecordings() {
        requireNonNull(lifetime.getAndSet(new Gate(name))).close(() -> {});
    }

    /** Frees a plan, as far as the GPU still allows it. */
    void free(ComputeDevice device, Plan plan) {
        release(
                device,
                () -> planning(device, watched(() -> {
                    plan.destroy();
                    return this;
                })));
    }

    /** Ends one whose worker has ended, and with it all that this has made. */
    void abandon() {
        shutLog.run();
    }

    void destroy() {
        devices.forEach((device, own) -> {
            own.plans.clear().forEach(plan -> free(device, plan));
            own.idle.forEach(handle -> release(
                    device,
                    () -> exclusively(device, true, watched(() -> {
                        binding.destroy(handle.address);
                        return this;
                    }))));
        });
        shutLog.run();
    }

    private void release(ComputeDevice device, Runnable release) {
        expireRecordings();
        try {
            release.run();
        } catch (WarpbayException | IllegalStateException e) {
            LOG.debug("Handled: {} could not free all that it has on {}", name, device.id(), e);
        }
    }

    private <T> T exclusively(ComputeDevice device, boolean waits, Supplier<T> call) {
        return retrying(device, () -> ((GpuQueue) device.sharedQueue()).exclusively(waits, call));
    }

    private Handle create(ComputeDevice device) {
        Handle handle = new Handle(
                exclusively(device, false, watched(binding::create)),
                binding.keepsDeviceState() ? List.of(new View(new State(), DType.UINT8, Layout.of(1))) : List.of());
        on(device).count.incrementAndGet();
        return handle;
    }

    private OnDevice on(ComputeDevice device) {
        return devices.computeIfAbsent(
                device,
                unused -> new OnDevice(
                        new Semaphore(MOST_CALLS), new AtomicInteger(), new ConcurrentLinkedDeque<>(), new Plans()));
    }

    /** A handle, and what stands for its memory when streams are ordered. */
    record Handle(long address, List<View> state) {}

    private record OnDevice(Semaphore calls, AtomicInteger count, Deque<Handle> idle, Plans plans) {}

    private static final class State extends OrderedMemory {
        State() {
            super(0, null);
        }

        @Override
        public void free() {}
    }
}
