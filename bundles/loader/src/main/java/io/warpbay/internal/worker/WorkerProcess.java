package io.warpbay.internal.worker;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.device.DeviceRestartException;
import io.warpbay.internal.host.CacheFiles;
import io.warpbay.internal.host.Daemons;
import io.warpbay.internal.loader.NativeLoader;
import io.warpbay.internal.loader.NativeProcess;
import io.warpbay.internal.remote.Caller;
import io.warpbay.internal.remote.Channel;
import io.warpbay.loader.classes.ChildJvms;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One worker, from its start to its end. Once it has ended, all that came from it throws. */
public final class WorkerProcess {
    private static final Logger LOG = LoggerFactory.getLogger(WorkerProcess.class);
    private static final String BOOT = "io.warpbay.loader.worker.";
    private static final List<String> OPTIONS = List.of(
            "-Xmx1g",
            "-Xms32m",
            "-XX:+ErrorFileToStderr",
            "-XX:+DisableAttachMechanism",
            "-XX:-DumpReplayDataOnError",
            "-Dslf4j.internal.verbosity=ERROR",
            "-Dorg.ops4j.pax.logging.DefaultServiceLog.level=NONE");

    /** A JVM's start on a busy machine can outlast a short limit for calls. */
    private static final Duration START = Duration.ofSeconds(60);

    /** The driver needs a moment to end what a process has left running. */
    private static final Duration EXIT = Duration.ofSeconds(10);

    private final Libc host;
    private final Supplier<Duration> limit;
    private final Consumer<WorkerProcess> onEnd;
    private final HostClasses classes = new HostClasses();
    private final WorkerOutput output = new WorkerOutput();
    private final CountDownLatch readyOrEnded = new CountDownLatch(1);
    private final AtomicReference<@Nullable Ending> ending = new AtomicReference<>();
    private final Process process;
    private final Thread reader;
    private final Caller caller;
    private final WorkerRoot root;
    private final NativeProcess natives;
    private final Libc libc;

    /** Held while a descriptor is on its way, and to close the socket. */
    private final Object passing = new Object();

    private int socket = -1;
    private volatile boolean inUse;

    /**
     * Starts one that has no driver yet.
     *
     * @param limit gives the time after which a call counts as hung
     * @param onEnd hears of its end once or more, on any thread and under any lock
     */
    WorkerProcess(NativeLoader local, Supplier<Duration> limit, Consumer<WorkerProcess> onEnd) {
        this.limit = limit;
        this.onEnd = onEnd;
        host = new Libc(local.system());
        String name = "warpbay-" + UUID.randomUUID();
        String secret = UUID.randomUUID().toString();
        int listener = host.listen(name);
        try (SharedMemory memory = new SharedMemory(host, Channel.BYTES)) {
            caller = new Caller(new Channel(memory.map()), new Link());
            process = spawn(local.cache(), name, secret);
            reader = Daemons.newThread("warpbay-worker-" + process.pid(), this::listen);
            reader.start();
            try {
                connect(listener, secret, memory);
                root = caller.root(WorkerRoot.class);
                natives = root.natives();
                libc = new Libc(natives.system());
            } catch (RuntimeException e) {
                stop();
                throw e;
            }
        } finally {
            host.close(listener);
        }
    }

    /** Returns its way into native code. */
    public NativeProcess natives() {
        return natives;
    }

    /** Returns its C library. */
    public Libc libc() {
        return libc;
    }

    /** Returns this process's C library. */
    public Libc hostLibc() {
        return host;
    }

    /** Gives it a copy of a descriptor while {@code user}, which gets that copy's number, runs. */
    public long lend(int descriptor, IntToLongFunction user) {
        int copy;
        synchronized (passing) {
            check();
            try {
                host.send(socket, descriptor);
            } catch (WarpbayException e) {
                // The socket of a process that has been killed closes before anything else tells of that.
                throw fail("it took no memory", e);
            }
            copy = root.receive();
        }
        try {
            return user.applyAsLong(copy);
        } finally {
            libc.close(copy);
        }
    }

    /** Moves one of its descriptors to this process. */
    public int take(int descriptor) {
        synchronized (passing) {
            root.send(descriptor);
            check();
            return host.receive(socket, false);
        }
    }

    /** Ends it for a reason, unless it has ended, and returns what its callers get. */
    public DeviceRestartException fail(String reason, @Nullable Throwable cause) {
        if (ending.compareAndSet(null, new Ending(reason, cause))) {
            // Not the process's own way, which closes its streams under the reader.
            process.toHandle().destroyForcibly();
            readyOrEnded.countDown();
        }
        return announced(requireNonNull(ending.get()));
    }

    /** Ends it without a fault. */
    @SuppressWarnings("ThrowableNotThrown")
    public void stop() {
        fail("it was stopped", null);
    }

    long pid() {
        return process.pid();
    }

    Optional<Ending> ending() {
        return Optional.ofNullable(ending.get());
    }

    Optional<String> crashLog() {
        return output.crashLog();
    }

    /** From now on its calls have only the time that the settings give. */
    void putToUse() {
        inUse = true;
    }

    /** Waits a while until it has gone, and with it all that it ran on the GPU, and tells whether it has. */
    boolean awaitExit() {
        Uninterruptibly.await(() -> reader.join(EXIT.toMillis()));
        return !process.isAlive();
    }

    private Process spawn(Path cache, String name, String secret) {
        try {
            List<String> boot = Stream.of("WorkerMain", "HostLink", "HostLink$Answer", "MirrorLoader")
                    .map(BOOT::concat)
                    .toList();
            ProcessBuilder command = ChildJvms.command(
                    OPTIONS,
                    List.of(ChildJvms.publish(cache, "worker", boot)),
                    boot.get(0),
                    List.of(
                            String.valueOf(classes.numberOf(WorkerSide.class.getClassLoader())),
                            WorkerSide.class.getName(),
                            cache.toString(),
                            name));
            command.environment().put(WorkerSide.SECRET, secret);
            // What a kernel prints goes where it would without a worker.
            return command.redirectOutput(ProcessBuilder.Redirect.INHERIT).start();
        } catch (IOException e) {
            throw new WarpbayException("The worker process cannot be started: " + CacheFiles.reason(e) + ".", e);
        }
    }

    private void connect(int listener, String secret, SharedMemory memory) {
        Uninterruptibly.await(() -> {
            if (!readyOrEnded.await(START.toSeconds(), TimeUnit.SECONDS)) {
                throw fail("it did not start within " + START.toSeconds() + " s", null);
            }
        });
        synchronized (passing) {
            check();
            socket = host.accept(listener, secret);
            host.send(socket, memory.descriptor());
        }
    }

    @SuppressWarnings("ThrowableNotThrown")
    private void listen() {
        try (InputStream errors = process.getErrorStream()) {
            output.read(errors, this::answer);
            Uninterruptibly.await(process::waitFor);
            fail(output.explain(process.exitValue()), null);
        } catch (IOException | RuntimeException e) {
            fail("what it said made no sense", e);
            Uninterruptibly.await(process::waitFor);
        }
        synchronized (passing) {
            host.close(socket);
            socket = -1;
        }
        process.destroy();
    }

    @SuppressWarnings("ThrowableNotThrown")
    private void answer(String[] words) {
        switch (words[0]) {
            case "ready" -> readyOrEnded.countDown();
            case "call" -> caller.callBack(Base64.getDecoder().decode(words[1]));
            case "failed" -> {
                Throwable cause = Caller.failureIn(Base64.getDecoder().decode(words[1]));
                fail(WorkerOutput.printable(String.valueOf(cause.getMessage())), cause);
            }
            default -> write(classes.answer(words[0].equals("class"), Integer.parseInt(words[1]), words[2]));
        }
    }

    private void write(byte[] bytes) {
        OutputStream input = process.getOutputStream();
        try {
            synchronized (input) {
                input.write(bytes);
                input.flush();
            }
        } catch (IOException e) {
            LOG.debug("Handled: the worker has ended, as its reader will find", e);
        }
    }

    private void check() {
        Ending end = ending.get();
        if (end != null) {
            throw announced(end);
        }
    }

    /** The thread that met the end first may not have told of it yet, and a retry must wait for the successor. */
    private DeviceRestartException announced(Ending end) {
        onEnd.accept(this);
        return end.inFlight();
    }

    private final class Link implements Caller.Link {
        @Override
        public void wake() {
            write(new byte[1]);
        }

        @Override
        public void check() {
            WorkerProcess.this.check();
        }

        @Override
        public void checkTime(String call, long nanos) {
            Duration most = inUse ? limit.get() : START;
            if (nanos > most.toNanos()) {
                throw fail(
                        "a call of " + call + " did not return within " + most.toSeconds()
                                + " s (warpbay.watchdog.seconds)",
                        null);
            }
        }

        @Override
        public RuntimeException broken(RuntimeException cause) {
            return fail("its reply made no sense", cause);
        }

        @Override
        public int numberOf(@Nullable ClassLoader loader) {
            return classes.numberOf(loader);
        }
    }
}
