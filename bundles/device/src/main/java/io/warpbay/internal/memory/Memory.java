package io.warpbay.internal.memory;

/** A piece of a device's memory. Its device orders the work that uses it, whichever queues that comes through. */
public interface Memory {
    /** Stands behind the inputs of {@code Op.POSITION}, which read nothing. */
    Memory NONE = () -> {};

    /** Stands behind an array without elements. */
    Memory EMPTY = () -> {};

    /** Gives the memory back, once the work that was enqueued on it is done. It is called once. */
    void free();

    /** Hears that it will never be written again. */
    default void freeze() {}

    /** Tells whether, once this is freed, only a garbage collection makes room for another. */
    default boolean needsCollection() {
        return false;
    }

    /** Tells whether a fault of the device has lost its values, so that all work on it is refused. */
    default boolean isLost() {
        return false;
    }
}
