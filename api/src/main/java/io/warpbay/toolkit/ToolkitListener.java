package io.warpbay.toolkit;

import io.warpbay.report.Report;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A service that is told when the toolkit changes, or fails to. It is called on Warpbay's thread, and must not start a
 * swap there.
 */
@ConsumerType
public interface ToolkitListener {
    /** Is called once the services have followed the change. */
    void toolkitChanged(Change change);

    /**
     * What happened.
     *
     * @param before the toolkit that was in use
     * @param after the toolkit that is in use now
     * @param failure why a swap was not made, in which case the two are the same
     */
    record Change(Optional<Report.Candidate> before, Optional<Report.Candidate> after, Optional<String> failure) {}
}
