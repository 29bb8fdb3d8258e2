package io.warpbay.cuda.driver;

import io.warpbay.device.CudaException;
import io.warpbay.internal.remote.Crosses;
import io.warpbay.kernel.Grid;
import java.nio.ByteBuffer;

/**
 * The driver's functions for one GPU. Each makes the context current first, so any thread may call it. A failure is a
 * {@link CudaException}.
 */
public interface Context {
    /** The code of a failure for want of memory. */
    int OUT_OF_MEMORY = 2;

    /** The code of a failure for something that the GPU cannot do. */
    int NOT_SUPPORTED = 801;

    @Crosses(Crosses.Way.BEFORE_EACH)
    void makeCurrent();

    /** Takes a further hold on the context, which needs a {@link #release} of its own. */
    void retain();

    void release();

    boolean supportsPools();

    long freeBytes();

    long createStream();

    void destroyStream(long stream);

    boolean isIdle(long stream);

    void synchronize(long stream);

    long createEvent(boolean timed);

    void destroyEvent(long event);

    @Crosses(Crosses.Way.ONE_WAY)
    void record(long event, long stream);

    boolean isDone(long event);

    void await(long event);

    @Crosses(Crosses.Way.ONE_WAY)
    void waitInStream(long stream, long event);

    float millisBetween(long start, long end);

    long createPool();

    /** Has a pool give back what it holds beyond so many bytes whenever the host waits. */
    void keep(long pool, long bytes);

    void destroyPool(long pool);

    void trim(long pool);

    long reservedBytes(long pool);

    long allocate(long pool, long bytes, long stream);

    void free(long address, long stream);

    long allocateUnpooled(long bytes);

    void freeUnpooled(long address);

    /** Locks a direct buffer's pages. */
    void pin(ByteBuffer buffer);

    void unpin(ByteBuffer buffer);

    /** Returns zeroed, locked pages of the driver's own. Touching them after {@link #freeHost} crashes the process. */
    ByteBuffer allocateHost(int bytes);

    void freeHost(ByteBuffer buffer);

    /** Returns the device address of locked pages. */
    long addressOf(ByteBuffer pinned);

    /** Returns a buffer on the same bytes that is no view of the given one, so that it can be collected before that. */
    ByteBuffer alias(ByteBuffer buffer);

    @Crosses(Crosses.Way.ONE_WAY)
    void copy(long target, long source, long bytes, long stream);

    @Crosses(Crosses.Way.ONE_WAY)
    void clear(long address, long bytes, long stream);

    long loadModule(byte[] image);

    void unloadModule(long module);

    long function(long module, String name);

    int maxThreads(long function);

    /** Lets a function have as much dynamic shared memory as the GPU can give it, and returns that. */
    int allowMostSharedBytes(long function);

    /** Returns how many blocks of a size fit on one multiprocessor. */
    int residentBlocks(long function, int threads);

    /** Tells whether the driver and the presets are of CUDA 11.4 or newer. */
    boolean supportsGraphs();

    /** Has a stream note its work instead of doing it, without hindering any other call. */
    void beginCapture(long stream);

    /** Returns the executable graph of what a stream has noted. */
    long endCapture(long stream);

    @Crosses(Crosses.Way.ONE_WAY)
    void launchGraph(long graph, long stream);

    void destroyGraph(long graph);

    Launcher launcher(long stream);

    /** Launches kernels on one stream. It reuses its buffers, so one thread at a time may call it. */
    interface Launcher {
        /** The most arguments of eight bytes that a kernel can take. */
        int MAX_WORDS = 512;

        /**
         * Parameter {@code i} starts at word {@code i}, so a kernel takes either one word for each, or one struct.
         *
         * @param waitsItself whether the kernel begins with {@code griddepcontrol.wait} on the GPUs that have it
         */
        @Crosses(Crosses.Way.ONE_WAY)
        void launch(long function, Grid grid, long[] words, int count, boolean waitsItself);
    }
}
