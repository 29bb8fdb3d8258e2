package io.warpbay.internal.linker;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Map;
import java.util.function.Consumer;

/** The system's dynamic linker. Libraries are opened with local symbols, so that they shadow nobody's. */
public interface Linker {
    /** The handle under which {@link #symbol} searches the process's global symbols. */
    long GLOBAL = 0;

    /** Opens a library, or throws {@link UnsatisfiedLinkError} with the system's reason. */
    long open(String file);

    /** Returns a library that the process has loaded under this name, or zero. */
    long findLoaded(String file);

    /** Gives up a library. */
    void close(long library);

    /** Returns a symbol's address, or zero. */
    long symbol(long library, String name);

    /** Calls a function that takes integers and Java arrays, or throws {@link UnsatisfiedLinkError} if it is absent. */
    int call(long library, String name, Object... arguments);

    /** As {@link #call}, for a function that returns a size or a pointer. */
    long callLong(long library, String name, Object... arguments);

    /** Returns the eight bytes at an address. */
    long readLong(long address);

    /** Returns the C string at an address, with one character for each byte. */
    String readText(long address);

    /**
     * Returns a function that hands its first four arguments to the listeners, and what must be kept for as long as it
     * may be called.
     */
    Map.Entry<Long, Object> upcall(Collection<Consumer<long[]>> listeners);

    /** As {@link #call}, for a function that computes on the host, and so may take any time without having hung. */
    int compute(long library, String name, Object... arguments);

    /** Allocates bytes outside the heap that are not cleared, and that a call takes as their address. */
    ByteBuffer allocate(int bytes);

    /** Frees what {@link #allocate} has returned. */
    void free(ByteBuffer memory);
}
