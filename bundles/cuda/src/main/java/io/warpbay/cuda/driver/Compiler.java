package io.warpbay.cuda.driver;

import io.warpbay.CudaVersion;
import io.warpbay.internal.loader.BoundToolkit;
import io.warpbay.internal.remote.Crosses;
import io.warpbay.kernel.KernelCompilationException;
import io.warpbay.toolkit.ToolkitOffer;
import java.util.List;

/** NVRTC. */
public interface Compiler {
    /** Binds a toolkit's compiler. */
    static Compiler of(BoundToolkit toolkit) {
        return toolkit.bind(ToolkitOffer.NVRTC, List.of(), Compiler.class, "io.warpbay.cuda.bound.PresetCompiler");
    }

    /** Returns the compiler's own release. */
    @Crosses(Crosses.Way.ONCE)
    CudaVersion version();

    /**
     * Compiles a source, with the functions that the expressions name. The first of those is the kernel at fault. The
     * first option is the architecture; a virtual one gives PTX.
     *
     * @throws KernelCompilationException with the compiler's log
     */
    Cubin compile(String source, List<String> expressions, List<String> options);
}
