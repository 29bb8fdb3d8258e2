package io.warpbay.internal.linker;

import io.warpbay.internal.remote.Crosses;
import java.util.List;
import java.util.Set;

/** The functions of a library that has no preset. They take integers, doubles and Java arrays, which they may write. */
public interface NativeFunctions {
    /** Tells whether the library has a symbol. */
    boolean has(String name);

    /** Calls a function that returns an {@code int}. */
    @Crosses(Crosses.Way.WITH_ARRAYS)
    int call(String name, Object... arguments);

    /** Calls a function that returns a size. */
    @Crosses(Crosses.Way.WITH_ARRAYS)
    long size(String name, Object... arguments);

    /** Calls a function that returns a text of its own. */
    @Crosses(Crosses.Way.WITH_ARRAYS)
    String text(String name, Object... arguments);

    /** Returns the text that the library has at an address, which may be zero. */
    String textAt(long address);

    /** Returns the texts that follow each other from an address on, up to an empty one or about so many bytes. */
    List<String> textsAt(long address, int mostBytes);

    /** Returns the callback that goes with one of the library's functions. */
    SharedLogCallback logCallback(String installer);

    /** Returns the system's name for the calling thread. */
    long thisThread();

    /** Returns the numbers by which a log may name the calling thread. */
    Set<String> idsOfThisThread();

    /** Returns the value of a variable that is a pointer, and that the library is known to have. */
    long variable(String name);

    /** Makes an object in the process that has the library, for work that reads its memory or hears its callbacks. */
    <T> T make(Class<T> type, Factory<T> factory);

    /** A record that makes such an object. */
    interface Factory<T> {
        /** Takes the library in its own process. */
        T create(NativeFunctions library);
    }
}
