package io.warpbay.internal.library;

import io.warpbay.internal.remote.Crosses;

/** What a library has prepared for one form of a call. It is cached, and used by one caller at a time. */
public interface Plan {
    /** Returns how much scratch memory a run needs. */
    @Crosses(Crosses.Way.ONCE)
    long workspaceBytes();

    /** Frees it. A context is current. */
    void destroy();
}
