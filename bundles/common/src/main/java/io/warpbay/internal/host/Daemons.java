package io.warpbay.internal.host;

import java.io.InterruptedIOException;

/** Makes and pauses Warpbay's threads. */
public final class Daemons {
    private Daemons() {}

    /** Returns a daemon thread that keeps neither the caller's thread-locals nor its context class loader. */
    public static Thread newThread(String name, Runnable task) {
        Thread thread = new Thread(null, task, name, 0, false);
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
