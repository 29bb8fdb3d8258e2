package io.warpbay.toolkit;

import io.warpbay.CudaVersion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/** A forward-compatibility driver: a newer user-mode driver that may work with the installed kernel module. */
@ConsumerType
public interface DriverOffer {
    /** Returns the CUDA release that it is expected to know. Without one it is always tried. */
    Optional<CudaVersion> version();

    /** Returns the folder of its {@code libcuda.so.1}, downloading it if need be. */
    Path fetch() throws IOException;
}
