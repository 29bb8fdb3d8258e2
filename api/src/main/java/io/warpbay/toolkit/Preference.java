package io.warpbay.toolkit;

import io.warpbay.CudaVersion;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Which toolkit a user wants.
 *
 * @param version the only CUDA release to consider
 * @param compiler the release of NVRTC, if it is to differ from that
 * @param local whether to download nothing
 * @param path the only installed toolkit to consider
 */
public record Preference(
        Optional<CudaVersion> version, Optional<CudaVersion> compiler, boolean local, Optional<Path> path) {
    /** Leaves the choice to Warpbay. */
    public static final Preference AUTOMATIC =
            new Preference(Optional.empty(), Optional.empty(), false, Optional.empty());

    /** Asks for one CUDA release, from wherever it comes. */
    public static Preference of(CudaVersion version) {
        return new Preference(Optional.of(version), Optional.empty(), false, Optional.empty());
    }

    /** Asks for the installed toolkit in a folder. */
    public static Preference of(Path path) {
        return new Preference(Optional.empty(), Optional.empty(), true, Optional.of(path));
    }
}
