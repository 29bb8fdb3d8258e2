package io.warpbay.internal.host;

import java.io.InterruptedIOException;
import java.security.AccessController;
import java.security.PrivilegedAction;

/** Makes and pauses Warpbay's threads. */
public final class Daemons {
    private Daemons() {}

    /**
     * Returns a daemon thread that keeps nothing of its caller: no thread-local, no class loader and no protection
     * domain.
     */
    public static Thread newThread(String name, Runnable task) {
        return newThread(name, task, 0);
    }

    /** The same with a stack of a size. */
    public static Thread newThread(String name, Runnable task, long stackBytes) {
        return detach(() -> new Thread(null, task, name, stackBytes, false));
    }

    @SuppressWarnings("removal") // until Java 24 a thread remembers the protection domains on its creator's stack
    static Thread detach(PrivilegedAction<Thread> constructor) {
        Thread thread = AccessController.doPrivileged(constructor);
        thread.setDaemon(true);
        thread.setContextClassLoader(ClassLoader.getPlatformClassLoader());
        return thread;
    }

    /** Sleeps in the midst of input or output. */
    public static void pause(long millis) throws InterruptedIOException {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    /** Restores this thread's interrupt, and returns the exception to end its input or output with. */
    public static InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("it was interrupted");
    }
}
