package io.warpbay.internal.loader;

import io.warpbay.internal.linker.NativeFunctions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A toolkit in one process, with its own copy of the JavaCPP presets. */
public interface LoadedToolkit {
    /**
     * Loads a library unless it has been, and returns its functions.
     *
     * @param withGlue the bundle that carries the library's glue, if that is needed
     * @param symbols functions that the library must have, since calling an absent one ends the process
     */
    NativeFunctions load(Files library, @Nullable ClassLoader withGlue, List<String> symbols) throws IOException;

    /** Initialises the preset of a library that is loaded with its glue, which its first call would else do. */
    void initialise(String library);

    /** Instantiates a class, whose package is defined anew below the presets from the bundle that declares a type. */
    <T> T instantiate(Class<T> type, String className);

    /**
     * A library's files.
     *
     * @param runtime the runtime's, where the library's glue needs those
     * @param own in load order, with the library itself last
     */
    record Files(String name, List<Path> runtime, List<Path> own) {}
}
