package io.warpbay.cuda.log;

import static java.util.Objects.requireNonNull;

import io.warpbay.CudaVersion;
import io.warpbay.device.DeviceRestartException;
import io.warpbay.internal.linker.NativeFunctions;
import io.warpbay.internal.linker.Platform;
import io.warpbay.internal.log.Diagnostics;
import io.warpbay.internal.log.LogSource;
import io.warpbay.internal.log.Tap;
import io.warpbay.internal.log.Verbosity;
import io.warpbay.internal.nvidia.Defect;
import io.warpbay.internal.runtime.ToolkitSlot;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the tap for a source. */
public final class Taps {
    private static final Logger LOG = LoggerFactory.getLogger(Taps.class);

    private Taps() {}

    /**
     * Attaches the taps of all of a switch's native sources, and returns what shuts them. The library is asked for only
     * if one has a log.
     */
    public static Runnable attach(
            String name, CudaVersion toolkit, Supplier<NativeFunctions> library, Diagnostics diagnostics) {
        List<Runnable> detach = LogSource.behind(name).stream()
                .filter(source -> source != LogSource.CORE)
                .map(source -> diagnostics.attach(
                        crashes(source, toolkit, Platform.runsOnWindows())
                                ? new Mute(source, "it can crash on Windows in CUDA " + toolkit + ".")
                                : of(source, library, diagnostics)))
                .toList();
        return () -> detach.forEach(Runnable::run);
    }

    /** Attaches the driver's tap, in each worker if there are any, and returns what shuts it. */
    public static Runnable attachDriver(ToolkitSlot slot, Diagnostics diagnostics) {
        Supplier<Runnable> opening = () -> attach(
                "core", slot.current().toolkit().version(), slot.current().toolkit()::driver, diagnostics);
        AtomicReference<Runnable> shut = new AtomicReference<>(opening.get());
        Optional<Runnable> leave = slot.supervisor()
                .map(supervisor -> supervisor.join(
                        worker -> requireNonNull(shut.getAndSet(opening.get())).run()));
        return () -> {
            leave.ifPresent(Runnable::run);
            requireNonNull(shut.get()).run();
        };
    }

    static boolean crashes(LogSource source, CudaVersion toolkit, boolean windows) {
        return windows && source == LogSource.CUSPARSE && Defect.CUSPARSE_LOG.isIn(toolkit, OptionalInt.empty());
    }

    private static Tap of(LogSource source, Supplier<NativeFunctions> library, Diagnostics diagnostics) {
        if (source.dialect() == LogSource.Dialect.OWN || source.dialect() == LogSource.Dialect.NONE) {
            return new Mute(source, "it has none.");
        }
        Tap tap = library.get().make(Tap.class, new Maker(source, diagnostics));
        return new Beside(tap, source, tap.obstacle());
    }

    /** Makes a tap in the process that has the library. */
    private record Maker(LogSource source, Diagnostics diagnostics) implements NativeFunctions.Factory<Tap> {
        @Override
        public Tap create(NativeFunctions library) {
            return switch (source.dialect()) {
                case DRIVER -> new DriverTap(library, diagnostics);
                case CUBLAS -> new CublasTap(library, diagnostics);
                case CUDNN -> new CudnnTap(library, diagnostics);
                default -> new FamilyTap(source, library, diagnostics);
            };
        }
    }

    /** Stands for a tap that may end with its worker. */
    private record Beside(Tap tap, LogSource source, Optional<String> obstacle) implements Tap {
        @Override
        public void open(Verbosity verbosity) {
            try {
                tap.open(verbosity);
            } catch (DeviceRestartException e) {
                LOG.debug("Handled: the next worker gets a tap of its own", e);
            }
        }
    }

    /** No record, since the taps of two toolkits must not be equal. */
    private static final class Mute implements Tap {
        private final LogSource source;

        private final String reason;

        Mute(LogSource source, String reason) {
            this.reason = reason;
            this.source = source;
        }

        @Override
        public LogSource source() {
            return source;
        }

        @Override
        public Optional<String> obstacle() {
            return Optional.of(reason);
        }

        @Override
        public void open(Verbosity verbosity) {}
    }
}
