package io.warpbay.internal.device;

import io.warpbay.internal.memory.Memory;
import io.warpbay.internal.memory.View;

/** A queue of a device whose memory other code in the process can address. */
public interface Sharing {
    /** Throws if the device is in another process after all. */
    void checkSharable();

    /** Returns the handle by which that code knows this queue. */
    long streamHandle();

    /** Counts all that has been enqueued here, by anyone, as a write to the view, and returns the view's address. */
    long touch(View view);

    /** Returns memory that starts at an address, and is ready once another stream has done its present work. */
    Memory adopt(long address, long stream);
}
