package io.warpbay.internal.loader;

import io.warpbay.CudaVersion;
import io.warpbay.internal.linker.NativeFunctions;
import io.warpbay.internal.remote.Crosses;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The process that has CUDA: this one, or a worker. */
public interface NativeProcess {
    /** Finds and starts the system's driver, or the one in {@code file}. */
    DriverStatus startDriver(Optional<Path> file);

    /** Starts the forward-compatibility driver in a folder, with its companions. */
    DriverStatus startCompatDriver(Path folder) throws IOException;

    /** Returns the toolkit with an identity, of which nothing may be loaded yet. */
    LoadedToolkit toolkit(Preset preset, CudaVersion version, String identity) throws IOException;

    /** Returns the driver, which must be loaded. */
    @Crosses(Crosses.Way.ONCE)
    NativeFunctions driver();

    /** Loads NVML, which comes with the driver, if it is installed. */
    Optional<NativeFunctions> management();

    /** Returns the C library. */
    NativeFunctions system();

    /** Loads a library that needs no other, or throws {@link UnsatisfiedLinkError}. */
    NativeFunctions open(String file);

    /** Throws if it has another copy of one of these files, and cannot have both. */
    void checkSingleCopies(List<Path> files) throws IOException;
}
