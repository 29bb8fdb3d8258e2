package io.warpbay.loader.pinned;

import com.sun.jna.Callback;
import java.util.Collection;
import java.util.function.Consumer;

/** What a library's log callback leads to. It lasts as long as the JVM, and knows a bundle only while that listens. */
public final class Upcall implements Callback {
    private final Collection<Consumer<long[]>> listeners;

    /** Takes a live collection that is safe to walk while it changes. */
    public Upcall(Collection<Consumer<long[]>> listeners) {
        this.listeners = listeners;
    }

    /** Stands for any callback with up to four integers or pointers, as all platforms pass those in registers. */
    public void callback(long first, long second, long third, long fourth) {
        for (Consumer<long[]> listener : listeners) {
            try {
                listener.accept(new long[] {first, second, third, fourth});
            } catch (Throwable expected) {
                // Nothing may be thrown into the library.
            }
        }
    }
}
