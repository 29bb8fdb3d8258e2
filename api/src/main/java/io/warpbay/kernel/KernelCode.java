package io.warpbay.kernel;

import io.warpbay.WarpbayException;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** A kernel's code at each stage, made by the toolkit in use when it is asked for. */
@ProviderType
public interface KernelCode {
    /** Returns the source that the compiler is given. */
    String cudaC();

    /**
     * Returns the virtual machine code.
     *
     * @throws WarpbayException if there is no GPU to compile it for
     */
    String ptx();

    /** Returns the GPU's own instructions, if there is a GPU and the toolkit has {@code bin/nvdisasm}. */
    Optional<String> sass();
}
