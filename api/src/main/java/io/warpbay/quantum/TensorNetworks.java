package io.warpbay.quantum;

import org.osgi.annotation.versioning.ProviderType;

/** cuTensorNet as a service. It is registered where the library can run, and has no operation yet. */
@ProviderType
public interface TensorNetworks {
    /** Loads the library, and returns the release that it reports, such as {@code 2.9.1}. */
    String version();
}
