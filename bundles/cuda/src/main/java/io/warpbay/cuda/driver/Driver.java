package io.warpbay.cuda.driver;

import io.warpbay.internal.loader.BoundToolkit;
import io.warpbay.toolkit.ToolkitOffer;
import java.util.List;

/** The CUDA driver. */
public interface Driver {
    /** Binds the driver through a toolkit's presets. */
    static Driver of(BoundToolkit toolkit) {
        return toolkit.bind(ToolkitOffer.CUDART, List.of(), Driver.class, "io.warpbay.cuda.bound.PresetDriver");
    }

    /** Retains a GPU's primary context, which all CUDA users in the process share. */
    Context retain(int ordinal);
}
