package io.warpbay.cuda.compile;

import io.warpbay.cuda.driver.Driver;
import io.warpbay.cuda.log.DriverLog;
import io.warpbay.cuda.stream.Nvtx;
import io.warpbay.cuda.stream.Tracer;
import io.warpbay.internal.cuda.Gate;
import io.warpbay.internal.device.Activity;
import io.warpbay.internal.loader.NativeProcess;
import io.warpbay.internal.log.Diagnostics;
import io.warpbay.internal.runtime.ActiveToolkit;
import io.warpbay.internal.runtime.ToolkitSlot;
import io.warpbay.internal.worker.Supervisor;
import io.warpbay.profile.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The driver and the compiler, bound on first use so that no framework thread has to wait for that. A swap changes only
 * the compiler.
 */
public final class Bindings {
    private final ToolkitSlot slot;
    private final Diagnostics diagnostics;
    private final Map<Place, KernelCompiler> compilers = new ConcurrentHashMap<>();
    private final Gate gate = new Gate("The compiler");
    private final Map<NativeProcess, Driver> drivers = new ConcurrentHashMap<>();
    public volatile Activity.@Nullable Observer observer;

    public Bindings(ToolkitSlot slot, Diagnostics diagnostics) {
        this.slot = slot;
        this.diagnostics = diagnostics;
    }

    public Diagnostics diagnostics() {
        return diagnostics;
    }

    public DriverLog driverLog() {
        return new DriverLog(() -> slot.current().toolkit().driver());
    }

    public Optional<Supervisor> supervisor() {
        return slot.supervisor();
    }

    public Driver driver() {
        return slot.call(active -> {
            NativeProcess process = active.toolkit().process();
            drivers.keySet().removeIf(other -> !other.equals(process));
            return drivers.computeIfAbsent(process, unused -> Driver.of(active.toolkit()));
        });
    }

    public Tracer.Ranges ranges() {
        return Nvtx.of(slot.current().toolkit());
    }

    public <T> T compile(String name, Function<KernelCompiler, T> work) {
        List<T> result = new ArrayList<>(1);
        Activity.Observer.run(
                observer,
                () -> new Activity(Profile.Kind.COMPILE, name, 0, null),
                "host",
                () -> result.add(gate.call(() -> slot.call(active -> work.apply(compilerOf(active))))));
        return result.get(0);
    }

    public void close() {
        gate.close(compilers::clear);
    }

    public KernelCompiler compilerOf(ActiveToolkit active) {
        Place place = new Place(active, active.toolkit().process());
        compilers.keySet().removeIf(other -> !other.process.equals(place.process));
        return compilers.computeIfAbsent(place, unused -> new KernelCompiler(active.toolkit(), active.settings()));
    }

    public void forgetOthers() {
        compilers.keySet().removeIf(place -> !place.toolkit.equals(slot.current()));
    }

    private record Place(ActiveToolkit toolkit, NativeProcess process) {}
}
