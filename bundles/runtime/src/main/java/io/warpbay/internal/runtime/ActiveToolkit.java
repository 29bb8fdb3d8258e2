package io.warpbay.internal.runtime;

import io.warpbay.internal.loader.BoundToolkit;
import io.warpbay.internal.loader.Gpu;
import java.util.List;

/**
 * The toolkit in use. It is registered as a service only where it can serve a GPU.
 *
 * @param toolkit its libraries
 * @param gpus the visible GPUs that its compiler targets
 * @param settings the settings that it was chosen with
 */
public record ActiveToolkit(BoundToolkit toolkit, List<Gpu> gpus, Settings settings) {}
