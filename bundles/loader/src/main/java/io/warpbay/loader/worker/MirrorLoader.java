package io.warpbay.loader.worker;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Stands for one of the host's class loaders, and defines the classes that that one does. So the worker has the host's
 * wiring, wherever the bundles lie, and needs no file of theirs.
 */
final class MirrorLoader extends ClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final HostLink host;
    private final int number;

    MirrorLoader(HostLink host, int number) {
        super("host-" + number, getPlatformClassLoader());
        this.host = host;
        this.number = number;
    }

    @Override
    public @Nullable InputStream getResourceAsStream(String name) {
        HostLink.Answer answer = host.ask("resource", number, name);
        return answer.loader() < 0 ? null : new ByteArrayInputStream(answer.bytes());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        HostLink.Answer answer = host.ask("class", number, name);
        if (answer.loader() < 0) {
            throw new ClassNotFoundException(name);
        }
        return host.mirror(answer.loader()).define(name, answer.bytes());
    }

    private Class<?> define(String name, byte[] code) {
        synchronized (getClassLoadingLock(name)) {
            Class<?> known = findLoadedClass(name);
            return known != null ? known : defineClass(name, code, 0, code.length);
        }
    }
}
