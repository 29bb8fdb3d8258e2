package io.warpbay.internal.worker;

/**
 * What has things in the worker, and must take them to the next. The {@link Supervisor} calls the steps from
 * {@link #drain} on with all users paused.
 */
public interface WorkerUser {
    /** Tells whether this thread is within a call that a pause would wait for. */
    default boolean isEntered() {
        return false;
    }

    /**
     * Waits so long for the calls under way and holds up new ones, or returns false.
     *
     * @param planned whether work that spans several calls must have ended too
     */
    default boolean tryPause(long millis, boolean planned) {
        return true;
    }

    /** Ends the pause. */
    default void proceed() {}

    /** Hears at once of a fault, under any lock. Returns whether the worker had finished any work. */
    default boolean lose(Ending ending) {
        return false;
    }

    /** Waits for the GPU's work. */
    default void drain() {}

    /** Returns how much host memory {@link #save} takes. */
    default long bytesToSave() {
        return 0;
    }

    /** Copies its device memory to the host's. */
    default void save() {}

    /** Frees the device memory that has been saved. */
    default void letGo() {}

    /** Frees the copies, since the device has it all. */
    default void discardSaved() {}

    /** Ends what cannot be taken along. The worker may have ended already. */
    default void leave() {}

    /** Makes all that it needs in a new worker. If that fails, it is asked again with another. */
    void attach(WorkerProcess worker);
}
