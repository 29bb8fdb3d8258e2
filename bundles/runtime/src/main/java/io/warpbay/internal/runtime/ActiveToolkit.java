package io.warpbay.internal.runtime;

import io.warpbay.internal.loader.BoundToolkit;
import io.warpbay.internal.loader.Gpu;
import java.util.List;
import java.util.Optional;

/**
 * The toolkit in use. It is registered as a service only where it can serve a GPU.
 *
 * @param toolkit its libraries
 * @param gpus the visible GPUs that its compiler targets
 * @param settings the settings that it was chosen with
 * @param arrivals the downloads of its libraries
 */
public record ActiveToolkit(BoundToolkit toolkit, List<Gpu> gpus, Settings settings, Arrivals arrivals) {
    /** Returns why a library cannot be used with it, if it cannot. */
    public Optional<String> obstacle(LibraryState library) {
        return library.obstacle(
                toolkit.offer(), gpus.stream().map(Gpu::capability).toList(), settings);
    }
}
