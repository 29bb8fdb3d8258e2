package io.warpbay.cuda.launch;

import io.warpbay.cuda.compile.LoadedKernels;
import io.warpbay.internal.device.Activity;
import io.warpbay.internal.device.Grids;
import io.warpbay.internal.device.Lease;
import io.warpbay.kernel.Grid;
import io.warpbay.kernel.KernelCode;
import io.warpbay.profile.Profile;

/** A launch of a user's kernel, which takes one word for each parameter. */
public abstract class UserLaunch extends KernelLaunch {
    private final String kernelName;
    private final Grid grid;
    private final long[] words;

    public UserLaunch(StreamQueue queue, Object key, String kernelName, Grid grid, long[] words, Lease arrays) {
        super(queue, key, arrays.read(), arrays.written());
        this.kernelName = kernelName;
        this.grid = grid;
        this.words = words;
    }

    protected abstract KernelCode code();

    /** Tells whether Warpbay wrote its source, so that it waits for the kernel ahead of it by itself. */
    protected abstract boolean isTranslated();

    @Override
    final String name() {
        return "'" + kernelName + "'";
    }

    @Override
    final Activity activity() {
        return Activity.on(Profile.Kind.KERNEL, kernelName, read, written).with(code());
    }

    @Override
    final void start(LoadedKernels.Loaded module) {
        Grids.check(kernelName, grid, module.maxThreads(), module::maxSharedBytes);
        queue.stream().mayLast();
        queue.stream().launch(module.function(0), grid, words, words.length, isTranslated());
    }
}
