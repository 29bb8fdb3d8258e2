package io.warpbay.embed.openblas;

import io.warpbay.embed.BundleSource;
import java.util.List;
import org.jspecify.annotations.NullMarked;

/** Names the OpenBLAS bundle that lies beside this class. */
@NullMarked
public final class OpenblasBundles implements BundleSource {
    @Override
    public List<String> bundles() {
        return List.of("warpbay-openblas.jar");
    }
}
