package io.warpbay.consumer;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.kernel.JavaKernels;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * The computation as a service and as the command {@code consumer:call}. It leaves an array open, as careless code
 * does.
 */
@Component(
        immediate = true,
        property = {"osgi.command.scope=consumer", "osgi.command.function=call"})
public final class Job implements Callable<String> {
    private final ArrayService arrays;
    private final JavaKernels kernels;
    private volatile @Nullable NDArray kept;

    /** Called by Declarative Services. */
    @Activate
    public Job(@Reference ArrayService arrays, @Reference JavaKernels kernels) {
        this.arrays = arrays;
        this.kernels = kernels;
    }

    @Override
    public String call() {
        if (kept == null) {
            kept = arrays.openScope().empty(DType.UINT8, 4096);
        }
        return Computation.run(arrays, kernels);
    }
}
