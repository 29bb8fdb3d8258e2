package io.warpbay.internal.library;

import io.warpbay.WarpbayException;
import io.warpbay.cuda.log.Taps;
import io.warpbay.device.Device;
import io.warpbay.device.DeviceKind;
import io.warpbay.device.DeviceRestartException;
import io.warpbay.internal.array.ArrayLibrary;
import io.warpbay.internal.cuda.Gate;
import io.warpbay.internal.cuda.GpuPlatform;
import io.warpbay.internal.cuda.GpuQueue;
import io.warpbay.internal.device.ComputeDevice;
import io.warpbay.internal.loader.NativeProcess;
import io.warpbay.internal.log.Diagnostics;
import io.warpbay.internal.runtime.ActiveToolkit;
import io.warpbay.internal.runtime.ToolkitSlot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A service's way into its library, on whichever toolkit is in use. The library, which is large, is loaded on first
 * use.
 *
 * @param <B> the library's functions
 */
public final class LibraryGateway<B extends Binding> {
    private final VendorLibrary<?, B> library;
    private final ToolkitSlot slot;
    private final Diagnostics diagnostics;
    private final Gate gate;
    private final Runnable onUnloadable;
    private final Map<ActiveToolkit, Coverage> coverages = new ConcurrentHashMap<>();
    private final Map<ActiveToolkit, LibraryInstance<B>> byToolkit = new ConcurrentHashMap<>();

    /**
     * This object's monitor guards it, and a library is loaded under that. The latest last. The one before is kept for
     * a swap back, since destroying a handle stalls the GPU.
     */
    private final Map<List<Path>, LibraryInstance<B>> byFiles = new LinkedHashMap<>();

    /** {@code onUnloadable} hears of a library that turns out not to load. */
    LibraryGateway(VendorLibrary<?, B> library, GpuPlatform platform, Runnable onUnloadable) {
        this.onUnloadable = onUnloadable;
        this.library = library;
        this.slot = platform.slot();
        this.diagnostics = platform.diagnostics();
        this.gate = new Gate(library.name());
    }

    /** Runs work on a GPU, all of it in one toolkit. */
    public <T> T get(Device device, Function<LibraryCall<B>, T> work) {
        return enter(device, instance -> work.apply(new LibraryCall<>(instance, (ComputeDevice) device)));
    }

    /** As {@link #get}, without a result. */
    public void run(Device device, Consumer<LibraryCall<B>> work) {
        get(device, call -> {
            work.accept(call);
            return this;
        });
    }

    /** Calls functions that need no context, about one GPU or about none. */
    public <T> T withoutContext(@Nullable Device device, Function<B, T> work) {
        return enter(
                device,
                instance -> instance.watched(() -> work.apply(instance.binding)).get());
    }

    /** Returns where the library runs, once a download that is due has ended. */
    Coverage awaitCoverage() {
        // A swap ends the old toolkit's download, and then the new one's is waited for.
        while (true) {
            ActiveToolkit active = slot.current();
            Coverage coverage = coverage(active);
            if (coverage.state() != Coverage.State.PENDING) {
                return coverage;
            }
            active.downloads().await(library.name(), false);
        }
    }

    Coverage coverage(ActiveToolkit active) {
        Coverage known = coverages.get(active);
        if (known != null) {
            return known;
        }
        boolean settled = active.downloads().isPresent(library.name())
                || active.obstacle(library).isPresent();
        Coverage coverage = library.cover(active);
        if (settled) {
            coverages.put(active, coverage);
        }
        return coverage;
    }

    /**
     * Checks the next toolkit's library if this one's is in use, and sees to it that no call has to wait for a handle.
     */
    void prepare(ActiveToolkit next, List<ComputeDevice> devices) {
        gate.runIfOpen(() -> {
            Optional<LibraryInstance<B>> now = Optional.ofNullable(byToolkit.get(slot.current()));
            if (now.isEmpty() && !library.isCheckedAtEachSwap()) {
                return;
            }
            if (coverage(next).state() == Coverage.State.DAMAGED) {
                throw new WarpbayException(coverage(next).reason());
            }
            for (ComputeDevice device : devices) {
                Optional<LibraryInstance<B>> then = coverage(next).served().contains(device.id())
                        ? Optional.of(load(next, next.toolkit().process()))
                        : Optional.empty();
                now.ifPresent(
                        old -> then.ifPresent(instance -> instance.provideHandles(device, old.countHandles(device))));
                Optional<LibraryCall<B>> call = then.map(instance -> new LibraryCall<>(instance, device));
                GpuQueue queue = (GpuQueue) device.openQueue();
                try {
                    library.warmUp(call, device, queue);
                } finally {

                    queue.release();
                }
            }
        });
    }

    void retireOthers() {
        gate.runIfOpen(() -> {
            unneeded().forEach(LibraryInstance::destroy);
            // The copy that is kept for a swap back must not go on computing through a recording.
            spare().forEach(LibraryInstance::expireRecordings);
        });
    }

    void close() {
        gate.close(() -> byFiles.values().forEach(LibraryInstance::destroy));
    }

    private <T> T enter(@Nullable Device device, Function<LibraryInstance<B>, T> work) {
        if (device != null && !(device instanceof ComputeDevice && device.kind() == DeviceKind.CUDA)) {
            throw new IllegalArgumentException(library.name() + " runs only on Warpbay's GPUs, not on " + device.id());
        }
        if (device instanceof ComputeDevice gpu) {
            gpu.checkUsable();
        }
        gate.callOrElse(() -> this, this::stopped);
        awaitCoverage();
        return gate.callOrElse(
                () -> slot.call(active -> {
                    Coverage coverage = coverage(active);
                    if (device == null
                            ? coverage.served().isEmpty()
                            : !coverage.served().contains(device.id())) {
                        throw new ArrayLibrary.Withdrawn(library.name() + " is not available"
                                + (device == null ? "" : " on " + device.id()) + ". " + coverage.reason());
                    }
                    LibraryInstance<B> instance = byToolkit.get(active);
                    return work.apply(
                            instance != null
                                            && instance.process
                                                    == active.toolkit().process()
                                    ? instance
                                    : load(active, active.toolkit().process()));
                }),
                this::stopped);
    }

    private RuntimeException stopped() {
        return new ArrayLibrary.Withdrawn(library.name() + " has been stopped. Get its service again once it is back.");
    }

    private synchronized List<LibraryInstance<B>> unneeded() {
        Stream.of(coverages, byToolkit).forEach(map -> map.keySet().removeIf(active -> !active.equals(slot.current())));
        List<LibraryInstance<B>> others = spare();
        List<LibraryInstance<B>> older = others.subList(0, Math.max(0, others.size() - 1));
        byFiles.values().removeAll(older);
        return older;
    }

    private synchronized List<LibraryInstance<B>> spare() {
        return byFiles.values().stream()
                .filter(instance -> !byToolkit.containsValue(instance))
                .toList();
    }

    private synchronized LibraryInstance<B> load(ActiveToolkit active, NativeProcess process) {
        List<LibraryInstance<B>> ended = byFiles.values().stream()
                .filter(each -> each.process != process)
                .toList();
        ended.forEach(LibraryInstance::abandon);
        byFiles.values().removeAll(ended);
        List<Path> files;
        try {
            files = library.filesIn(active.toolkit().offer());
        } catch (IOException e) {
            throw new WarpbayException(
                    "The " + library.name() + " of " + active.toolkit() + " has gone: " + e.getMessage(), e);
        }
        LibraryInstance<B> known = byFiles.remove(files);
        LibraryInstance<B> instance = known != null
                ? known
                : new LibraryInstance<>(
                        library.name(),
                        process,
                        bind(active),
                        Taps.attach(
                                library.name(),
                                active.toolkit().version(),
                                () -> active.toolkit().functions(library.name(), List.of()),
                                diagnostics));
        byFiles.put(files, instance);
        byToolkit.put(active, instance);
        return instance;
    }

    private B bind(ActiveToolkit active) {
        try {
            return library.bind(active.toolkit());
        } catch (DeviceRestartException e) {
            throw e;
        } catch (WarpbayException e) {
            active.noteUnloadable(library.name(), String.valueOf(e.getMessage()));
            coverages.remove(active);
            onUnloadable.run();
            throw e;
        }
    }
}
