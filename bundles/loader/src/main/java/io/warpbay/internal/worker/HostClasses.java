package io.warpbay.internal.worker;

import io.warpbay.loader.classes.Payload;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Serves a worker the classes and resources of this process's loaders. It keeps none of those alive. */
final class HostClasses {
    /** The number of the JDK's loaders, whose classes the worker has itself. */
    static final int JDK = 0;

    private final Map<ClassLoader, Integer> numbers = new WeakHashMap<>();
    private int last = JDK;

    synchronized int numberOf(@Nullable ClassLoader loader) {
        return loader == null || loader == ClassLoader.getPlatformClassLoader()
                ? JDK
                : numbers.computeIfAbsent(loader, unused -> ++last);
    }

    /** Returns the answer that {@code HostLink} reads: a one, the loader that has it or minus one, and its bytes. */
    byte[] answer(boolean isClass, int number, String name) {
        try {
            ClassLoader asked = loader(number).orElseThrow(ClassNotFoundException::new);
            ClassLoader owner = isClass ? asked.loadClass(name).getClassLoader() : asked;
            int own = numberOf(owner);
            return own == JDK
                    ? frame(-1, new byte[0])
                    : frame(own, Payload.read(owner, isClass ? name.replace('.', '/') + ".class" : name));
        } catch (ClassNotFoundException | IOException | LinkageError | IllegalStateException absent) {
            return frame(-1, new byte[0]);
        }
    }

    private synchronized Optional<ClassLoader> loader(int number) {
        return numbers.entrySet().stream()
                .filter(each -> each.getValue() == number)
                .map(Map.Entry::getKey)
                .filter(Objects::nonNull)
                .findFirst();
    }

    private static byte[] frame(int loader, byte[] bytes) {
        return ByteBuffer.allocate(1 + 2 * Integer.BYTES + bytes.length)
                .put((byte) 1)
                .putInt(loader)
                .putInt(bytes.length)
                .put(bytes)
                .array();
    }
}
