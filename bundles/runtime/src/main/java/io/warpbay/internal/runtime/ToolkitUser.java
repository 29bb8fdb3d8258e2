package io.warpbay.internal.runtime;

/** What calls into a toolkit's libraries, and so takes part in a swap. */
public interface ToolkitUser {
    /**
     * Gets ready for the next toolkit beside the one in use, and shows with a real call that it works, or throws the
     * reason.
     */
    void prepare(ActiveToolkit next);

    /**
     * Brings its services in line with the slot's toolkit, and lets go of what it no longer needs. A call may be left
     * on the last toolkit, but on none before that.
     */
    void follow();

    /** Hears that {@link ToolkitSlot#failures} has another GPU. */
    default void gpuFailed() {}
}
