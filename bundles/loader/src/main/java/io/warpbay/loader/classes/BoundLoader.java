package io.warpbay.loader.classes;

import io.warpbay.WarpbayException;
import java.io.IOException;
import java.util.Objects;

/**
 * Defines a bundle's bound package once more, so that it sees a pinned loader's JavaCPP or JNA and, for all else, the
 * bundle. The pinned loader does not know of it, so it goes when the bundle does.
 */
public final class BoundLoader extends ClassLoader {
    private final ClassLoader pinned;
    private final String boundPrefix;

    private BoundLoader(ClassLoader bundle, ClassLoader pinned, String boundPrefix) {
        super("warpbay-bound", bundle);
        this.pinned = pinned;
        this.boundPrefix = boundPrefix;
    }

    /** Instantiates a class from the bundle that declares {@code type}. */
    public static <T> T instantiate(ClassLoader pinned, Class<T> type, String className) {
        String prefix = className.substring(0, className.lastIndexOf('.') + 1);
        try {
            return new BoundLoader(type.getClassLoader(), pinned, prefix)
                    .loadClass(className)
                    .asSubclass(type)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new WarpbayException(
                    "Cannot bind " + className + ": " + Objects.requireNonNullElse(e.getCause(), e), e);
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.startsWith("org.bytedeco.")
                || name.startsWith("com.sun.jna.")
                || name.startsWith("io.warpbay.loader.pinned.")) {
            return pinned.loadClass(name);
        }
        if (!name.startsWith(boundPrefix)) {
            return getParent().loadClass(name);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> known = findLoadedClass(name);
            return known != null ? known : findClass(name);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try {
            byte[] code = Payload.read(getParent(), name.replace('.', '/') + ".class");
            return defineClass(name, code, 0, code.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}
