package io.warpbay.cuda;

import io.warpbay.cuda.compile.KernelCompiler;
import io.warpbay.cuda.driver.Driver;
import io.warpbay.internal.runtime.ActiveToolkit;
import org.jspecify.annotations.Nullable;

/** A toolkit's driver and compiler, bound on first use so that no framework thread has to wait for that. */
final class Bindings {
    private final ActiveToolkit active;
    private @Nullable Driver driver;
    private @Nullable KernelCompiler compiler;

    Bindings(ActiveToolkit active) {
        this.active = active;
    }

    synchronized Driver driver() {
        if (driver == null) {
            driver = Driver.of(active.toolkit());
        }
        return driver;
    }

    synchronized KernelCompiler compiler() {
        if (compiler == null) {
            compiler = new KernelCompiler(active.toolkit(), active.settings());
        }
        return compiler;
    }
}
