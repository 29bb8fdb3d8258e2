package io.warpbay.cuda;

import io.warpbay.cuda.compile.KernelCompiler;
import io.warpbay.cuda.driver.Cubin;
import io.warpbay.cuda.driver.Driver;
import io.warpbay.cuda.log.DriverLog;
import io.warpbay.internal.cuda.Gate;
import io.warpbay.internal.log.Diagnostics;
import io.warpbay.internal.runtime.ActiveToolkit;
import io.warpbay.internal.runtime.ToolkitSlot;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The driver and the compiler, bound on first use so that no framework thread has to wait for that. A swap changes only
 * the compiler.
 */
final class Bindings {
    private final ToolkitSlot slot;
    private final Diagnostics diagnostics;
    private final Map<ActiveToolkit, KernelCompiler> compilers = new ConcurrentHashMap<>();
    private final Gate gate = new Gate("The compiler");
    private @Nullable Driver driver;

    Bindings(ToolkitSlot slot, Diagnostics diagnostics) {
        this.slot = slot;
        this.diagnostics = diagnostics;
    }

    Diagnostics diagnostics() {
        return diagnostics;
    }

    DriverLog driverLog() {
        return new DriverLog(slot.current().toolkit().driver());
    }

    synchronized Driver driver() {
        if (driver == null) {
            driver = slot.call(active -> Driver.of(active.toolkit()));
        }
        return driver;
    }

    Cubin compile(Function<KernelCompiler, Cubin> work) {
        return gate.call(() -> slot.call(active -> work.apply(compilerOf(active))));
    }

    void close() {
        gate.close(compilers::clear);
    }

    KernelCompiler compilerOf(ActiveToolkit active) {
        return compilers.computeIfAbsent(active, unused -> new KernelCompiler(active.toolkit(), active.settings()));
    }

    void forgetOthers() {
        compilers.keySet().removeIf(active -> !active.equals(slot.current()));
    }
}
