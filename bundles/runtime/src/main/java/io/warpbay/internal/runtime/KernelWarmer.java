package io.warpbay.internal.runtime;

import io.warpbay.device.ComputeCapability;
import io.warpbay.internal.loader.BoundToolkit;

/** The service that fills the kernel cache ahead of time. It needs no driver. */
public interface KernelWarmer {
    /** Compiles the kernels that most programs need, and returns their number. */
    int compileCommon(BoundToolkit toolkit, ComputeCapability gpu, Settings settings);
}
