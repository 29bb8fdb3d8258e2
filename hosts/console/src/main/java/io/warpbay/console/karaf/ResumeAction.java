package io.warpbay.console.karaf;

import io.warpbay.console.Commands;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;

/** The command {@code warpbay:resume}. */
@Service
@Command(scope = "warpbay", name = "resume", description = "Brings the arrays back to the GPUs.")
public final class ResumeAction extends PrintingAction {

    @Override
    String answer(Commands of) {
        return of.resume();
    }
}
