package io.warpbay.console.karaf;

import io.warpbay.console.Commands;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;

/** The command {@code warpbay:suspend}. */
@Service
@Command(scope = "warpbay", name = "suspend", description = "Lets go of the GPUs, with their arrays in host memory.")
public final class SuspendAction extends PrintingAction {

    @Override
    String answer(Commands of) {
        return of.suspend();
    }
}
