package io.warpbay.internal.loader;

import io.warpbay.WarpbayException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.StandardMBean;

/**
 * The class loaders that own native libraries. Unloading one can crash the JVM, and a library loads into only one, so
 * they live as long as the JVM. The platform MBean server holds them, where every copy of Warpbay finds them again.
 */
final class PinnedLoaders {
    private PinnedLoaders() {}

    /** Returns the JVM's one loader over a folder's {@code classes} and jars. */
    static ClassLoader over(Path folder, List<Path> jars) throws IOException {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        try {
            ObjectName name = new ObjectName(
                    "io.warpbay:type=PinnedLoader,version=1,folder=" + ObjectName.quote(folder.toString()));
            if (!server.isRegistered(name)) {
                List<URL> urls = new ArrayList<>(
                        List.of(folder.resolve("classes").toUri().toURL()));
                for (Path jar : jars) {
                    urls.add(jar.toUri().toURL());
                }
                register(server, name, Map.entry(folder.toString(), detachedLoader(urls.toArray(URL[]::new))));
            }
            return (ClassLoader) server.getAttribute(name, "Value");
        } catch (JMException | ReflectiveOperationException | ExecutionException e) {
            throw new WarpbayException("Cannot pin a class loader over " + folder + ": " + e, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while pinning a class loader");
        }
    }

    // The bean consists of JDK classes alone, so that it keeps no bundle alive.
    private static void register(MBeanServer server, ObjectName name, Map.Entry<String, Object> entry)
            throws JMException {
        try {
            server.registerMBean(new StandardMBean(entry, Map.Entry.class), name);
        } catch (InstanceAlreadyExistsException expected) {
            // Another framework was faster. The loser has loaded nothing yet.
        }
    }

    /**
     * A {@code URLClassLoader} remembers the protection domains on its creator's stack, and so their class loaders.
     * This one is made on a stack, and in a thread, that know only the JDK.
     */
    private static Object detachedLoader(URL[] urls)
            throws ReflectiveOperationException, ExecutionException, InterruptedException {
        ClassLoader platform = ClassLoader.getPlatformClassLoader();
        MethodHandle constructor = MethodHandles.publicLookup()
                .findConstructor(
                        URLClassLoader.class,
                        MethodType.methodType(void.class, String.class, URL[].class, ClassLoader.class));
        Thread current = Thread.currentThread();
        ClassLoader context = current.getContextClassLoader();
        ForkJoinPool pool = new ForkJoinPool(1);
        try {
            current.setContextClassLoader(platform);
            Callable<?> create = MethodHandleProxies.asInterfaceInstance(
                    Callable.class, MethodHandles.insertArguments(constructor, 0, "warpbay-pinned", urls, platform));
            FutureTask<?> task = new FutureTask<>(create);
            pool.execute(task);
            return task.get();
        } finally {
            current.setContextClassLoader(context);
            pool.shutdown();
        }
    }
}
