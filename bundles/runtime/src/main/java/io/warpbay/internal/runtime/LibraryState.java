package io.warpbay.internal.runtime;

import io.warpbay.report.Report;
import io.warpbay.toolkit.Machine;
import io.warpbay.toolkit.ToolkitOffer;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/** The service through which a library's bundle tells that it is installed, and why it is active or not. */
public interface LibraryState {
    /** Returns NVIDIA's name for the library, such as {@code cublas}. */
    String name();

    /**
     * Returns why the bundle cannot use the library with a toolkit on a machine, if it cannot. Then it is not
     * downloaded.
     */
    Optional<String> obstacle(ToolkitOffer toolkit, Machine machine, Settings settings);

    /** Tells whether its service is registered under a toolkit. */
    boolean isActive(ActiveToolkit toolkit);

    /** Throws if the files that a toolkit has of the library would not load. It loads nothing. */
    void examine(ToolkitOffer toolkit, Machine machine, Settings settings) throws IOException;

    /** Describes the library under the given outcome, after the GPUs with some ids have failed. */
    Report.Library describe(Selection selection, Set<String> failed);
}
