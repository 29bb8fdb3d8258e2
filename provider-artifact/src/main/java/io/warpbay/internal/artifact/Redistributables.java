package io.warpbay.internal.artifact;

import io.warpbay.CudaVersion;
import io.warpbay.toolkit.DriverOffer;
import io.warpbay.toolkit.ToolkitOffer;
import io.warpbay.toolkit.ToolkitRequest;
import java.util.List;
import java.util.function.Predicate;

/** The service that offers NVIDIA's builds for a platform, named as in its manifests, such as {@code linux-sbsa}. */
public interface Redistributables {
    /** Offers each release that has a build, and an offer with a problem for a pinned one that has none. */
    List<ToolkitOffer> toolkits(ToolkitRequest request, String platform, Predicate<CudaVersion> built);

    /** Offers the forward-compatibility driver that came with a release. */
    DriverOffer driver(ToolkitRequest request, String platform, CudaVersion release);
}
