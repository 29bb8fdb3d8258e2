package io.warpbay.loader.pinned;

import java.io.PrintStream;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * What a private JavaCPP sees in place of {@link System}. It turns off JavaCPP's library search and its deallocator
 * thread without setting a property, and hides the properties meant for other copies of JavaCPP.
 */
public final class PrivateSystem {
    /** As {@link System#err}. */
    @SuppressWarnings("checkstyle:ConstantName")
    public static final PrintStream err = System.err;

    private static final String PREFIX = "org.bytedeco.";
    private static final Map<String, String> OWN =
            Map.of(PREFIX + "javacpp.loadLibraries", "false", PREFIX + "javacpp.noPointerGC", "true");

    private PrivateSystem() {}

    /** As {@link System#getProperty(String)}. */
    public static @Nullable String getProperty(String key) {
        return getProperty(key, null);
    }

    /** As {@link System#getProperty(String, String)}. */
    public static @Nullable String getProperty(String key, @Nullable String fallback) {
        return key.startsWith(PREFIX) ? OWN.getOrDefault(key, fallback) : System.getProperty(key, fallback);
    }

    /** Returns only the private properties; JavaCPP lists properties just to find its own. */
    public static Properties getProperties() {
        Properties properties = new Properties();
        properties.putAll(OWN);
        return properties;
    }

    /** Loads a library on behalf of this class's loader, which the JVM takes from the caller. */
    public static void load(String file) {
        System.load(file);
    }

    /** Refuses, since a search by name could find another toolkit's file. */
    @SuppressWarnings("DoNotCallSuggester")
    public static void loadLibrary(String name) {
        throw new UnsatisfiedLinkError("Warpbay loads no library by name, but JavaCPP asked for " + name);
    }

    /** As {@link System#mapLibraryName}. */
    public static String mapLibraryName(String name) {
        return System.mapLibraryName(name);
    }

    /** As {@link System#nanoTime}. */
    public static long nanoTime() {
        return System.nanoTime();
    }

    /** Does nothing: no native memory of this JavaCPP waits for a collection. */
    public static void gc() {}
}
