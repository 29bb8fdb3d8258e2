package io.warpbay.internal.runtime;

import io.warpbay.device.ComputeCapability;
import io.warpbay.report.Report;
import io.warpbay.toolkit.ToolkitOffer;
import java.util.List;
import java.util.Optional;

/** The service through which a library's bundle tells that it is installed, and why it is active or not. */
public interface LibraryState {
    /** Returns NVIDIA's name for the library, such as {@code cublas}. */
    String name();

    /**
     * Returns why the bundle cannot use the library with a toolkit on these GPUs, if it cannot. Then it is not
     * downloaded.
     */
    Optional<String> obstacle(ToolkitOffer toolkit, List<ComputeCapability> gpus, Settings settings);

    /** Describes the library under the given outcome. */
    Report.Library describe(Selection selection);
}
