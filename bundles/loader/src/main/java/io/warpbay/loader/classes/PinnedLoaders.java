package io.warpbay.loader.classes;

import io.warpbay.WarpbayException;
import io.warpbay.internal.host.Daemons;
import io.warpbay.internal.host.ProcessRegistry;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;

/**
 * The class loaders that own native libraries. Unloading one can crash the JVM, and a library loads into only one, so
 * they live as long as the JVM.
 */
public final class PinnedLoaders {
    private static final String TYPE = "PinnedLoader";

    private PinnedLoaders() {}

    /** Returns the JVM's one loader over a folder's {@code classes} and jars. */
    public static ClassLoader over(Path folder, List<Path> jars) throws IOException {
        Optional<Object> known = ProcessRegistry.find(TYPE, folder.toString());
        if (known.isPresent()) {
            return (ClassLoader) known.get();
        }
        List<URL> urls =
                new ArrayList<>(List.of(folder.resolve("classes").toUri().toURL()));
        for (Path jar : jars) {
            urls.add(jar.toUri().toURL());
        }
        try {
            // If another framework is faster, the loser has loaded nothing yet.
            return (ClassLoader)
                    ProcessRegistry.hold(TYPE, folder.toString(), detachedLoader(urls.toArray(URL[]::new)));
        } catch (ReflectiveOperationException | ExecutionException e) {
            throw new WarpbayException("Cannot pin a class loader over " + folder + ": " + e, e);
        } catch (InterruptedException e) {
            throw Daemons.interrupted();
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
