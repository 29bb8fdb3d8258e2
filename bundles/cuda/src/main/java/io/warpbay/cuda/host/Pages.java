package io.warpbay.cuda.host;

import java.nio.ByteBuffer;

/** Page-locked host memory that a GPU can address. */
interface Pages {
    /** Returns all of it. */
    ByteBuffer bytes();

    /** Returns its device address. */
    long address();

    /**
     * Returns a buffer on the same bytes that is no view of {@link #bytes}, so that it can be collected before that.
     */
    ByteBuffer alias();

    /** Unlocks it. The driver waits for all running kernels here. */
    void free();

    /**
     * Lets aliases outlast {@link #free} and the device. Returns what is to be kept until they have gone, and then run.
     */
    Runnable outlastFreeing();

    /** Where such memory comes from. */
    interface Source {
        /** Returns zeroed memory. */
        Pages allocate(int bytes);
    }
}
