package io.warpbay.internal.worker;

import static java.util.Objects.requireNonNull;

import io.warpbay.internal.linker.NativeFunctions;
import io.warpbay.internal.linker.Platform;
import io.warpbay.internal.loader.NativeLoader;
import io.warpbay.internal.loader.NativeProcess;
import io.warpbay.internal.remote.Channel;
import io.warpbay.internal.remote.Dispatcher;
import java.nio.file.Path;
import java.util.Base64;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;

/** The worker's end: it connects to its host, and serves it. */
public final class WorkerSide implements WorkerRoot, Dispatcher.Link {
    /** Begins each line on standard error that is for the host's code, and not for its log. */
    static final String PREFIX = "warpbay-worker ";

    /** The variable with what the worker proves itself by. Unlike its arguments, no other user can read that. */
    static final String SECRET = "WORKER_OF_WARPBAY";

    private static final int SIGINT = 2;
    private static final int SIGTERM = 15;
    private static final long SIG_IGN = 1;

    private final IntFunction<ClassLoader> loaders;
    private final Semaphore bell;
    private final NativeLoader natives;
    private final Libc libc;
    private final int socket;

    private WorkerSide(Path cache, String name, IntFunction<ClassLoader> loaders, Semaphore bell) {
        this.loaders = loaders;
        this.bell = bell;
        natives =
                NativeLoader.open(cache, Platform.named(Platform.currentName()).orElseThrow());
        libc = new Libc(natives.system());
        socket = libc.connect(name, requireNonNull(System.getenv(SECRET)));
    }

    /**
     * Called by {@code WorkerMain}, whose last arguments are the cache folder and the name to connect to.
     *
     * @param exit what is run when the host has ended
     */
    public static void serve(
            String[] arguments, IntFunction<ClassLoader> loaders, Semaphore bell, AtomicReference<Runnable> exit) {
        WorkerSide side = new WorkerSide(Path.of(arguments[2]), arguments[3], loaders, bell);
        NativeFunctions system = side.libc.functions();
        // The driver's own steps at an exit would wait for an endless kernel.
        exit.set(() -> system.call("_exit", 0));
        // A terminal or a service manager signals the whole group, and the host still needs the GPU to finish its work.
        system.size("signal", SIGINT, SIG_IGN);
        system.size("signal", SIGTERM, SIG_IGN);
        tell("ready");
        int memory = side.libc.receive(side.socket, true);
        new Dispatcher(new Channel(SharedMemory.map(memory, Channel.BYTES)), side).serve(WorkerRoot.class, side);
    }

    @Override
    public NativeProcess natives() {
        return natives;
    }

    @Override
    public int receive() {
        return libc.receive(socket, false);
    }

    @Override
    public void send(int descriptor) {
        try {
            libc.send(socket, descriptor);
        } finally {
            libc.close(descriptor);
        }
    }

    @Override
    public void sleep() {
        bell.acquireUninterruptibly();
        bell.drainPermits();
    }

    @Override
    public ClassLoader loader(int number) {
        return number == HostClasses.JDK ? ClassLoader.getPlatformClassLoader() : loaders.apply(number);
    }

    @Override
    public void callBack(byte[] message) {
        tell("call " + Base64.getEncoder().encodeToString(message));
    }

    @Override
    public void fail(byte[] message) {
        tell("failed " + Base64.getEncoder().encodeToString(message));
    }

    private static void tell(String line) {
        System.err.print("\n" + PREFIX + line + "\n");
    }
}
