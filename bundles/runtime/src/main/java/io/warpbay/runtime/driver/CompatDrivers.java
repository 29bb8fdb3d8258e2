package io.warpbay.runtime.driver;

import io.warpbay.CudaVersion;
import io.warpbay.device.ComputeCapability;
import io.warpbay.internal.host.CacheFiles;
import io.warpbay.internal.loader.DriverStatus;
import io.warpbay.internal.loader.DriverTrial;
import io.warpbay.internal.loader.NativeLoader;
import io.warpbay.internal.loader.NativeProcess;
import io.warpbay.internal.runtime.Key;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.runtime.choice.ChoiceWaits;
import io.warpbay.runtime.choice.Compatibility;
import io.warpbay.runtime.choice.Providers;
import io.warpbay.toolkit.DriverOffer;
import io.warpbay.toolkit.Machine;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Adopts a forward-compatibility driver, but only one that a child process has shown to work and to be a gain. */
public final class CompatDrivers {
    private static final Logger LOG = LoggerFactory.getLogger(CompatDrivers.class);
    private static final int DEFAULT_TRIAL_SECONDS = 30;

    private final NativeLoader loader;
    private final Settings settings;
    private final ChoiceWaits waits;
    private final List<String> notes = new ArrayList<>();

    CompatDrivers(NativeLoader loader, Settings settings, ChoiceWaits waits) {
        this.loader = loader;
        this.settings = settings;
        this.waits = waits;
    }

    /** Returns why a driver of a release is no gain for a machine that has the system's, if it is none. */
    public static Optional<String> objection(CudaVersion compat, Machine machine) {
        if (machine.driver().filter(system -> compat.compareTo(system) <= 0).isPresent()) {
            return Optional.of("it is for CUDA " + compat + ", and the system's is for "
                    + machine.driver().get() + " already");
        }
        ComputeCapability floor = Compatibility.oldestGpu(compat);
        return machine.gpus().stream()
                .filter(gpu -> gpu.compareTo(floor) < 0)
                .findFirst()
                .map(gpu -> "it drives capability " + floor + " and newer, but a GPU has " + gpu);
    }

    /** Starts the newest driver that passes. A trial takes a second, so what is known beforehand is looked at first. */
    Optional<Started> adopt(NativeProcess process, Providers providers, Machine expected) {
        List<DriverOffer> offers = settings.get(Key.COMPAT_PATH)
                .<List<DriverOffer>>map(folder -> List.of(new Named(folder)))
                .orElseGet(() -> providers.drivers(settings, expected));
        List<DriverOffer> hopeful = worthTrying(offers, expected);
        if (hopeful.isEmpty()) {
            return Optional.empty();
        }
        Machine system;
        try {
            system = expected.gpus().isEmpty() ? withSystemDriver(expected) : expected;
        } catch (IOException e) {
            note("No forward-compatibility driver was tried, as the system's own failed its trial: "
                    + CacheFiles.reason(e) + ".");
            return Optional.empty();
        }
        for (DriverOffer offer : worthTrying(hopeful, system)) {
            String subject = "A forward-compatibility driver";
            try {
                Path folder = waits.download(offer::fetch);
                subject = "The forward-compatibility driver in " + folder;
                DriverTrial.Result trial = trial(Optional.of(folder));
                Optional<String> objection = trial.gpus().equals(system.gpus())
                        ? objection(trial.version(), system)
                        : Optional.of("it shows other GPUs than the system's");
                if (objection.isEmpty()) {
                    DriverStatus status = process.startCompatDriver(folder);
                    note(subject + " is used: it is for CUDA " + trial.version() + ", and the system's only for "
                            + system.driver().orElseThrow() + ".");
                    return Optional.of(new Started(folder, status));
                }
                note(subject + " starts, but is not used: " + objection.get() + ".");
            } catch (IOException | UnsatisfiedLinkError e) {
                note(subject + " is not used: "
                        + (e instanceof IOException failure ? CacheFiles.reason(failure) : e.getMessage()) + ".");
            }
        }
        return Optional.empty();
    }

    List<String> notes() {
        return List.copyOf(notes);
    }

    /** Returns the machine as the system's driver shows it to a child process, or as it is if that fails. */
    Machine askSystemDriver(Machine bare) {
        try {
            return withSystemDriver(bare);
        } catch (IOException reportedWhenItIsStarted) {
            return bare;
        }
    }

    private Machine withSystemDriver(Machine known) throws IOException {
        DriverTrial.Result trial = trial(Optional.empty());
        return Host.withDriver(known, Optional.of(trial.version()), trial.gpus());
    }

    private List<DriverOffer> worthTrying(List<DriverOffer> offers, Machine machine) {
        List<DriverOffer> kept = new ArrayList<>();
        for (DriverOffer offer : offers) {
            offer.version()
                    .flatMap(version -> objection(version, machine))
                    .ifPresentOrElse(
                            why -> note("A forward-compatibility driver is not tried: " + why + "."),
                            () -> kept.add(offer));
        }
        kept.sort(Comparator.comparing(
                offer -> offer.version().orElse(new CudaVersion(0, 0)), Comparator.reverseOrder()));
        return kept;
    }

    private DriverTrial.Result trial(Optional<Path> folder) throws IOException {
        return loader.tryDriver(
                folder, Duration.ofSeconds(settings.get(Key.TRIAL_SECONDS).orElse(DEFAULT_TRIAL_SECONDS)));
    }

    private void note(String text) {
        notes.add(text.replaceFirst("\\.\\.$", "."));
        LOG.info("{}", Settings.printable(text));
    }

    /** A driver that has been adopted. */
    record Started(Path folder, DriverStatus status) {
        /** Starts it in a further worker. */
        DriverStatus again(NativeProcess process) {
            try {
                return process.startCompatDriver(folder);
            } catch (IOException e) {
                return DriverStatus.unusable(
                        "The driver in " + folder + " no longer starts: " + CacheFiles.reason(e) + ".");
            }
        }
    }

    private record Named(Path fetch) implements DriverOffer {
        @Override
        public Optional<CudaVersion> version() {
            return Optional.empty();
        }
    }
}
