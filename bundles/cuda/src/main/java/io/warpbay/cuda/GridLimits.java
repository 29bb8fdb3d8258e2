package io.warpbay.cuda;

import io.warpbay.cuda.compile.LoadedKernels;
import io.warpbay.cuda.driver.Context;
import io.warpbay.kernel.Grid;

/** What a loaded kernel of a user's can be launched with. The driver is asked once. */
final class GridLimits {
    private static final int MAX_BLOCKS_YZ = 65535;
    private static final int MAX_THREADS_Z = 64;
    /** Of sizes that occupy a GPU equally, the earlier ones end a grid more evenly or start fewer blocks. */
    private static final int[] BLOCK_SIZES = {256, 128, 512, 64, 1024, 32};

    private GridLimits() {}

    static void check(String name, Grid grid, LoadedKernels.Loaded module) {
        Grid.Dim3 threads = grid.threads();
        int most = module.maxThreads();
        if ((double) threads.x() * threads.y() * threads.z() > most
                || threads.z() > MAX_THREADS_Z
                || Math.max(grid.blocks().y(), grid.blocks().z()) > MAX_BLOCKS_YZ) {
            throw new IllegalArgumentException("The kernel '" + name + "' can have " + most + " threads in a block, "
                    + MAX_THREADS_Z + " of them along z, and " + MAX_BLOCKS_YZ + " blocks along y and z, but was given "
                    + grid);
        }
        if (grid.sharedBytes() > 0 && grid.sharedBytes() > module.maxSharedBytes()) {
            throw new IllegalArgumentException("The kernel '" + name + "' can have " + module.maxSharedBytes()
                    + " bytes of dynamic shared memory, not " + grid.sharedBytes());
        }
    }

    /** Returns the size of block with which a multiprocessor holds the most threads. */
    static int bestBlockSize(Context context, LoadedKernels.Loaded module) {
        int best = module.maxThreads();
        int mostResident = 0;
        for (int size : BLOCK_SIZES) {
            int resident = size > module.maxThreads() ? 0 : size * context.residentBlocks(module.function(0), size);
            if (resident > mostResident) {
                mostResident = resident;
                best = size;
            }
        }
        return best;
    }
}
