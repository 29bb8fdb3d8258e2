package io.warpbay.javakernel;

import io.warpbay.kernel.KernelCompilationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleReference;
import org.osgi.framework.wiring.BundleWiring;

/**
 * Tells a translation that a refresh cut short from one that failed. Stopping does not wait for translations, since
 * they run users' static initialisers.
 */
final class Lifetime {
    private volatile boolean ended;

    void end() {
        ended = true;
    }

    /** Runs a translation of a class's code, which needs both this bundle's class files and that class's. */
    <T> T translate(Class<?> source, Supplier<T> translation) {
        if (ended) {
            throw stopped(null);
        }
        try {
            return translation.get();
        } catch (KernelCompilationException | LinkageError e) {
            if (ended) {
                throw stopped(e);
            }
            if (isOutdated(source.getClassLoader())) {
                throw new IllegalStateException(
                        "The bundle of " + source.getName() + " has been updated or refreshed. Use its new classes.",
                        e);
            }
            throw e;
        }
    }

    private static boolean isOutdated(@Nullable ClassLoader loader) {
        if (!(loader instanceof BundleReference reference)) {
            return false;
        }
        BundleWiring wiring = reference.getBundle().adapt(BundleWiring.class);
        return wiring == null || !loader.equals(wiring.getClassLoader());
    }

    private static IllegalStateException stopped(@Nullable Throwable cause) {
        return new IllegalStateException(
                "The bundle for Java kernels has been stopped. Get its services again once it is back.", cause);
    }
}
