package io.warpbay.cuda.log;

import io.warpbay.internal.loader.NativeFunctions;
import io.warpbay.internal.loader.Outlet;
import io.warpbay.internal.log.Diagnostics;
import io.warpbay.internal.log.LogSource;
import io.warpbay.internal.log.Verbosity;
import java.lang.System.Logger.Level;

/** The driver's log. Its errors count as a trace, since they include the failures that Warpbay handles. */
final class DriverTap extends CallbackTap {
    private static final String INSTALLER = "cuLogsRegisterCallback";

    DriverTap(NativeFunctions driver, Diagnostics diagnostics) {
        super(LogSource.DRIVER, driver, INSTALLER, diagnostics);
    }

    @Override
    void configure(Outlet outlet, Verbosity verbosity) {
        long[] registration = {outlet.installed().get()};
        if (verbosity.includes(Level.WARNING) && registration[0] == NULL) {
            library.call(INSTALLER, outlet.address(), NULL, registration);
            outlet.installed().set(registration[0]);
        } else if (!verbosity.includes(Level.WARNING) && registration[0] != NULL) {
            library.call("cuLogsUnregisterCallback", outlet.installed().getAndSet(NULL));
        }
    }

    @Override
    void hear(long[] arguments) {
        report((int) arguments[1] == 0 ? Level.DEBUG : Level.WARNING, library.textAt(arguments[2]));
    }
}
