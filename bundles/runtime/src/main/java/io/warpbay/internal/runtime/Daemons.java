package io.warpbay.internal.runtime;

/** Makes Warpbay's threads. */
public final class Daemons {
    private Daemons() {}

    /** Returns a daemon thread that keeps neither the caller's thread-locals nor its context class loader. */
    public static Thread newThread(String name, Runnable task) {
        Thread thread = new Thread(null, task, name, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(ClassLoader.getPlatformClassLoader());
        return thread;
    }
}
