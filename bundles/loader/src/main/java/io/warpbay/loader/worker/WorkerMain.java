package io.warpbay.loader.worker;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;

/** Starts a worker process. */
public final class WorkerMain {
    private WorkerMain() {}

    /** Takes the number of the host's loader and the class that serves, and passes that all arguments. */
    public static void main(String[] arguments) throws ReflectiveOperationException {
        HostLink host = new HostLink();
        new Thread(host::listen, "warpbay-host").start();
        IntFunction<ClassLoader> loaders = host::mirror;
        host.mirror(Integer.parseInt(arguments[0]))
                .loadClass(arguments[1])
                .getMethod("serve", String[].class, IntFunction.class, Semaphore.class, AtomicReference.class)
                .invoke(null, arguments, loaders, host.bell, host.exit);
    }
}
