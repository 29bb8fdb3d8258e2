package io.warpbay.internal.worker;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.internal.loader.DriverStatus;
import io.warpbay.internal.loader.Gpu;
import io.warpbay.internal.loader.NativeProcess;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts workers on one driver. It keeps a spare that has loaded the toolkit and has no context yet, since a JVM's
 * start would be most of a recovery. Its monitor is held while a worker starts.
 */
public final class Successors {
    private static final Logger LOG = LoggerFactory.getLogger(Successors.class);

    // The driver's numbers for whether a GPU can reach locked pages at the host's addresses, map memory at chosen ones,
    // and share it by descriptors.
    private static final List<Integer> NEEDED_ATTRIBUTES = List.of(91, 102, 103);

    private final Supplier<WorkerProcess> launcher;
    private final Function<NativeProcess, DriverStatus> driver;
    private final List<UUID> gpus;
    private volatile @Nullable WorkerProcess spare;
    private volatile boolean keepsSpare = true;
    private @Nullable Consumer<NativeProcess> preloaded;

    /** Takes what starts the driver that a first worker has started with a status. */
    Successors(Supplier<WorkerProcess> launcher, Function<NativeProcess, DriverStatus> driver, DriverStatus status) {
        this.launcher = launcher;
        this.driver = driver;
        gpus = idsOf(status);
    }

    /** Returns why no worker can serve the GPUs of a driver that has started, if none can. */
    public static Optional<String> obstacle(NativeProcess process, DriverStatus status) {
        return status.gpus().stream()
                .filter(gpu -> !NEEDED_ATTRIBUTES.stream().allMatch(attribute -> {
                    int[] value = new int[1];
                    return process.driver().call("cuDeviceGetAttribute", value, attribute, gpu.ordinal()) == 0
                            && value[0] != 0;
                }))
                .findFirst()
                .map(gpu ->
                        "The setting warpbay.isolation=process needs a GPU whose memory can be shared by file descriptors, which that of "
                                + gpu.id() + " cannot with this driver. Remove the setting.");
    }

    /** Throws unless a driver shows the GPUs that the arrays are on. */
    void checkGpus(DriverStatus status) {
        if (!idsOf(status).equals(gpus)) {
            throw new WarpbayException(status.problem().orElse("The driver shows other GPUs than before."));
        }
    }

    /** Returns the spare, or else a new worker. */
    synchronized WorkerProcess take() {
        WorkerProcess ready = spare;
        spare = null;
        return ready != null && ready.ending().isEmpty() ? ready : start();
    }

    /** Sees to it that there is a spare, which has loaded what a consumer loads. Returns whether that has worked. */
    synchronized boolean maintain(Consumer<NativeProcess> preloading) {
        try {
            WorkerProcess ready = spare;
            if (keepsSpare && (ready == null || ready.ending().isPresent())) {
                preloaded = null;
                ready = start();
                spare = ready;
            }
            if (!keepsSpare) {
                dropSpare();
            } else if (preloaded != preloading) {
                preloaded = preloading;
                preloading.accept(requireNonNull(ready).natives());
            }
            return true;
        } catch (WarpbayException | LinkageError e) {
            LOG.debug("Handled: no spare worker is ready", e);
            return false;
        }
    }

    /** Ends the spare, and keeps none any more. One that is starting now ends as soon as it has. */
    void dropSpare() {
        keepsSpare = false;
        WorkerProcess ready = spare;
        if (ready != null) {
            ready.stop();
            ready.awaitExit();
        }
    }

    /** As {@link #dropSpare}, and waits for one that is starting. */
    void dropSpareAndWait() {
        dropSpare();
        synchronized (this) {
            dropSpare();
        }
    }

    private WorkerProcess start() {
        WorkerProcess worker = launcher.get();
        try {
            checkGpus(driver.apply(worker.natives()));
            return worker;
        } catch (RuntimeException | LinkageError e) {
            worker.stop();
            throw e;
        }
    }

    private static List<UUID> idsOf(DriverStatus status) {
        return status.gpus().stream().map(Gpu::uuid).toList();
    }
}
