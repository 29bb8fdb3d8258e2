package io.warpbay.runtime.driver;

import io.warpbay.WarpbayException;
import io.warpbay.internal.linker.Platform;
import io.warpbay.internal.loader.DriverStatus;
import io.warpbay.internal.loader.Gpu;
import io.warpbay.internal.loader.NativeLoader;
import io.warpbay.internal.loader.NativeProcess;
import io.warpbay.internal.runtime.Key;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.internal.worker.Successors;
import io.warpbay.internal.worker.Supervisor;
import io.warpbay.internal.worker.WorkerProcess;
import io.warpbay.report.Report;
import io.warpbay.runtime.choice.ChoiceWaits;
import io.warpbay.runtime.choice.Providers;
import io.warpbay.toolkit.Machine;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The driver in use. This process's own is settled once, and a worker's whenever that is replaced.
 *
 * @param loader the way to native code in this process, unless there is no driver to need it for
 * @param supervisor what keeps the worker running, if one has the driver
 * @param status the driver and its GPUs
 * @param machine the machine with that driver
 * @param notes what became of each forward-compatibility driver
 */
public record DriverChoice(
        Optional<NativeLoader> loader,
        Optional<Supervisor> supervisor,
        DriverStatus status,
        Machine machine,
        List<String> notes) {
    /** Starts a driver, in a worker if the settings ask for that. */
    public static DriverChoice make(Settings settings, Supervisor supervisor, Providers providers, ChoiceWaits waits) {
        Host host = Host.current();
        Optional<Platform> platform = Platform.named(host.platform());
        if (settings.device().equals("cpu")) {
            return without(host, DriverStatus.absent("The setting warpbay.device is cpu, so no driver was loaded."));
        }
        if (platform.isEmpty()) {
            return without(host, DriverStatus.absent("Warpbay has no CUDA bindings for " + host.platform() + "."));
        }
        if (settings.isIsolated() && platform.get().isWindows()) {
            return without(
                    host, DriverStatus.unusable("The setting warpbay.isolation=process needs Linux. Remove it."));
        }
        try {
            NativeLoader loader = NativeLoader.open(settings.cache("native"), platform.get());
            Search search = new Search(loader, settings, providers, waits);
            return settings.isIsolated() ? search.inWorker(supervisor, Optional.empty()) : search.in(loader).choice;
        } catch (WarpbayException e) {
            return without(host, DriverStatus.unusable(String.valueOf(e.getMessage())));
        }
    }

    /**
     * Takes all arrays to a new worker, on the driver that the settings give now.
     *
     * @param check throws if the toolkit does not work on it
     * @throws WarpbayException with the reason, and then nothing has changed
     */
    public DriverChoice replace(Settings settings, Providers providers, ChoiceWaits waits, Runnable check) {
        return new Search(loader.orElseThrow(), settings, providers, waits)
                .inWorker(supervisor.orElseThrow(), Optional.of(check));
    }

    /** Returns what gives the process that has the driver, now and later. */
    public Supplier<NativeProcess> processes() {
        NativeLoader own = loader.orElseThrow();
        Supervisor workers = supervisor.orElse(null);
        return workers == null ? () -> own : () -> workers.worker().natives();
    }

    private static DriverChoice without(Host host, DriverStatus status) {
        return new DriverChoice(
                Optional.empty(), Optional.empty(), status, host.machine(OptionalInt.empty()), List.of());
    }

    /** A choice, and what starts the same driver in another process. */
    private record Found(DriverChoice choice, Function<NativeProcess, DriverStatus> again) {}

    private record Search(NativeLoader loader, Settings settings, Providers providers, ChoiceWaits waits) {
        /** Only a worker that replaces another has a check, and must find the GPUs. */
        DriverChoice inWorker(Supervisor supervisor, Optional<Runnable> check) {
            WorkerProcess worker = supervisor.launch(loader);
            try {
                Found found = in(worker.natives());
                DriverStatus status = found.choice.status;
                if (status.gpus().isEmpty() && check.isEmpty()) {
                    worker.stop();
                    return found.choice;
                }
                Successors.obstacle(worker.natives(), status).ifPresent(reason -> {
                    throw new WarpbayException(reason);
                });
                supervisor.adopt(loader, worker, found.again, status, check.orElse(() -> {}));
                return new DriverChoice(
                        Optional.of(loader), Optional.of(supervisor), status, found.choice.machine, found.choice.notes);
            } catch (RuntimeException e) {
                worker.stop();
                throw e;
            }
        }

        Found in(NativeProcess process) {
            Host host = Host.current();
            Machine bare = host.machine(loader.glibc());
            CompatDrivers compat = new CompatDrivers(loader, settings, waits);
            Optional<Path> named = settings.get(Key.DRIVER_PATH);
            boolean open = !bare.isWindows()
                    && settings.allowsCompat()
                    && named.isEmpty()
                    && (settings.isIsolated() || !loader.hasDriver());
            Machine expected = open && host.mayHideBoard()
                    ? compat.askSystemDriver(bare)
                    : host.expectedDriver().map(bare::withDriver).orElse(bare);
            Optional<CompatDrivers.Started> adopted =
                    open ? compat.adopt(process, providers, expected) : Optional.empty();
            DriverStatus status =
                    adopted.map(CompatDrivers.Started::status).orElseGet(() -> process.startDriver(named));
            Machine machine = Host.withDriver(
                    expected,
                    status.driver().map(Report.Driver::version),
                    status.gpus().stream().map(Gpu::capability).toList());
            return new Found(
                    new DriverChoice(Optional.of(loader), Optional.empty(), status, machine, compat.notes()),
                    adopted.isPresent() ? adopted.get()::again : other -> other.startDriver(named));
        }
    }
}
