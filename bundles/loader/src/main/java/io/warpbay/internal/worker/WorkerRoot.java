package io.warpbay.internal.worker;

import io.warpbay.internal.loader.NativeProcess;

/** What a worker offers its host at first. All else is reached from here. */
public interface WorkerRoot {
    /** Returns its way into native code. */
    NativeProcess natives();

    /** Returns its copy of the descriptor that the host has just sent. */
    int receive();

    /** Sends the host a descriptor, and closes its own. */
    void send(int descriptor);
}
