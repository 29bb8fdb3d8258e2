package io.warpbay.device;

import org.osgi.annotation.versioning.ProviderType;

/** A point in a stream of device work. It needs no closing. */
@ProviderType
public interface Event {
    /** Tells, without waiting, whether all work before this point has finished. */
    boolean isDone();

    /** Waits until all work before this point has finished. */
    void await();
}
