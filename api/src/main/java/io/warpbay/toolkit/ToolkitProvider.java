package io.warpbay.toolkit;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A source of CUDA toolkits. Register one as a service to have its toolkits ranked with all others. A provider
 * describes and fetches files; it loads none. It is never called on a thread of the framework, so it may be slow.
 */
@ConsumerType
public interface ToolkitProvider {
    /** Returns a short name for reports, such as {@code local}. */
    String name();

    /** Returns every toolkit that was found, damaged ones included, so that a report can say why each lost. */
    List<ToolkitOffer> offers(ToolkitRequest request);
}
