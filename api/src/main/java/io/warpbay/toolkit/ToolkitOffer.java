package io.warpbay.toolkit;

import io.warpbay.CudaVersion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.osgi.annotation.versioning.ConsumerType;

/** One toolkit that a {@link ToolkitProvider} can supply. Libraries have NVIDIA's names, such as {@code cublas}. */
@ConsumerType
public interface ToolkitOffer {
    /** The CUDA runtime, which every usable toolkit has. */
    String CUDART = "cudart";

    /** The run-time compiler, which every usable toolkit has. */
    String NVRTC = "nvrtc";

    /** Returns the CUDA release; it is unknown only for a toolkit with {@link #problems()}. */
    Optional<CudaVersion> version();

    /** Returns the folder where the toolkit is, or will be. */
    Path root();

    /** Returns the libraries that {@link #files} can supply. */
    Set<String> libraries();

    /**
     * Returns the files of a library and of all that it needs from this toolkit, in load order, fetching them if need
     * be. The library itself comes last.
     */
    List<Path> files(String library) throws IOException;

    /** Returns the folders with headers for users' kernels. */
    default List<Path> includeFolders() {
        return List.of();
    }

    /** Returns why the toolkit cannot be used on any machine, in whole sentences; none for a sound one. */
    default List<String> problems() {
        return List.of();
    }
}
