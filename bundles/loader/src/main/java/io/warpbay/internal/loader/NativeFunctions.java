package io.warpbay.internal.loader;

/** The functions of a library that has no preset. They take integers, doubles and Java arrays, which they may write. */
public final class NativeFunctions {
    private final Linker linker;
    private final long library;

    NativeFunctions(Linker linker, long library) {
        this.linker = linker;
        this.library = library;
    }

    /** Tells whether the library has a symbol. */
    public boolean has(String name) {
        return linker.symbol(library, name) != 0;
    }

    /** Calls a function that returns an {@code int}. */
    public int call(String name, Object... arguments) {
        return linker.call(library, name, arguments);
    }

    /** Calls a function that returns a size. */
    public long size(String name, Object... arguments) {
        return linker.callLong(library, name, arguments);
    }

    /** Calls a function that returns a text of its own. */
    public String text(String name, Object... arguments) {
        long text = size(name, arguments);
        return text == 0 ? "" : linker.readText(text);
    }

    /** Returns the value of a variable that is a pointer, and that the library is known to have. */
    public long variable(String name) {
        return linker.readLong(linker.symbol(library, name));
    }
}
