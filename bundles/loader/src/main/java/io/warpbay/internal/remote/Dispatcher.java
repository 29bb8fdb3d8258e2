package io.warpbay.internal.remote;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The end of a channel that carries calls out. One thread at a time reads the requests, and makes each call itself, so
 * a short one costs no hand-over. During a round trip it lets go of the ring, and if that lasts, a second thread that
 * looks now and then takes over.
 */
public final class Dispatcher implements Codec.End {
    private static final long LOOK_NANOS = 100_000;

    /** Some of NVIDIA's libraries have frames of a megabyte. */
    private static final long STACK_BYTES = 16 << 20;

    private final Channel channel;
    private final Link link;
    private final Exports exports = new Exports();
    /** Counts each taking of the ring and each letting go, so it is odd while a thread has that. */
    private final AtomicLong turn = new AtomicLong();

    private final ExecutorService threads = Executors.newCachedThreadPool(Server::new);

    private volatile @Nullable Thread standby;
    private volatile boolean asleep;

    /** Takes a channel that has not been used. */
    public Dispatcher(Channel channel, Link link) {
        this.channel = channel;
        this.link = link;
    }

    /** Begins to serve an object, and all that its calls return. */
    public <T> void serve(Class<T> type, T root) {
        exports.add(root, type);
        threads.execute(this::standBy);
    }

    @Override
    public void writeObject(Object value, Class<?> declared, Message out) {
        out.putInt(exports.add(value, declared));
    }

    @Override
    public Object readObject(Class<?> declared, Message in) {
        return switch (in.getInt()) {
            case Caller.CLASS -> readClass(in);
            case Caller.LOADER -> link.loader(in.getInt());
            case Caller.VALUE -> requireNonNull(Codecs.forType(readClass(in)).read(in, this));
            default -> callback(declared, in.getInt());
        };
    }

    private void standBy() {
        standby = Thread.currentThread();
        long seen;
        do {
            seen = turn.get();
            LockSupport.parkNanos(asleep ? Long.MAX_VALUE : LOOK_NANOS);
        } while (seen % 2 == 1 || !turn.compareAndSet(seen, seen + 1));
        threads.execute(this::standBy);
        boolean reads = true;
        while (reads) {
            reads = carryOut(channel.requests.read(new Idling()));
        }
    }

    /** Returns whether this thread still reads the requests. */
    private boolean carryOut(Message request) {
        int number = request.getInt();
        int method = request.getInt();
        if (method == Caller.NONE) {
            exports.remove(number);
            return true;
        }
        Exports.Export export = requireNonNull(exports.get(number));
        int slot = request.getInt();
        if (slot != Caller.NONE) {
            long free = turn.incrementAndGet();
            reply(slot, export, export.methods.get(method), request);
            return turn.compareAndSet(free, free + 1);
        }
        try {
            RemoteMethod own = export.methods.get(method);
            call(export, own, own.readArguments(request, this), request);
            return true;
        } catch (ReflectiveOperationException | RuntimeException | Error e) {
            // Later calls count on this one, so nobody reads them.
            link.fail(Failures.write(causeOf(e), new Message()).toBytes());
            return false;
        }
    }

    private void reply(int slot, Exports.Export export, RemoteMethod method, Message request) {
        List<Message> calls = new ArrayList<>(0);
        Message outcome = new Message();
        Server thread = (Server) Thread.currentThread();
        thread.callsBack = calls;
        try {
            @Nullable Object[] arguments = method.readArguments(request, this);
            method.writeResult(arguments, call(export, method, arguments, request), outcome.putInt(0), this);
        } catch (ReflectiveOperationException | RuntimeException | Error e) {
            outcome = Failures.write(causeOf(e), new Message().putInt(1));
        } finally {
            thread.callsBack = null;
        }
        Message reply = Pipe.newMessage().putInt(calls.size());
        calls.forEach(call -> reply.putBytes(call.toBytes()));
        reply.write(outcome.read().position()).put(outcome.read().flip());
        // The next call in this slot may have come to another thread by the time that this one is done with it.
        synchronized (channel.replies[slot]) {
            channel.replies[slot].write(reply, () -> Channel.pause(Channel.AWAKE_NANOS - 1), () -> {});
        }
    }

    private @Nullable Object call(
            Exports.Export called, RemoteMethod method, @Nullable Object[] arguments, Message request)
            throws ReflectiveOperationException {
        Exports.Export state = exports.get(request.getInt());
        if (state != null && state != called) {
            state.prepareThread();
        }
        return method.method.invoke(called.target, arguments);
    }

    private Object callback(Class<?> type, int number) {
        return RemoteObject.proxy(type, (method, arguments, waits) -> {
            Message call = new Message().putInt(number).putInt(method.number);
            method.writeArguments(arguments, call, this);
            List<Message> withReply = Thread.currentThread() instanceof Server thread ? thread.callsBack : null;
            if (withReply != null) {
                withReply.add(call);
            } else {
                link.callBack(call.toBytes());
            }
            return null;
        });
    }

    private Class<?> readClass(Message in) {
        ClassLoader loader = link.loader(in.getInt());
        try {
            return Class.forName(in.getText(), false, loader);
        } catch (ClassNotFoundException e) {
            throw new IllegalArgumentException("The host has no class " + e.getMessage(), e);
        }
    }

    private static Throwable causeOf(Throwable failure) {
        return failure instanceof InvocationTargetException ? requireNonNull(failure.getCause()) : failure;
    }

    /** What a dispatcher needs of the other process beyond the channel. */
    public interface Link {
        /** Waits to be woken, or returns at once if it has been since the last time. */
        void sleep();

        /** Returns the loader that stands for one of that process's. */
        ClassLoader loader(int number);

        /** Passes something to {@link Caller#callBack}. */
        void callBack(byte[] message);

        /** Passes something to {@link Caller#failureIn}, and has this process ended. */
        void fail(byte[] message);
    }

    private static final class Server extends Thread {
        /** The calls back that go with the reply that it is working on. */
        @Nullable
        List<Message> callsBack;

        Server(Runnable task) {
            super(null, task, "warpbay-dispatch", STACK_BYTES);
        }
    }

    /** The wait for one request. */
    private final class Idling implements Runnable {
        private long start = System.nanoTime();

        @Override
        public void run() {
            long waited = System.nanoTime() - start;
            if (waited < Channel.AWAKE_NANOS) {
                Channel.pause(waited);
            } else if (channel.requests.prepareToSleep()) {
                asleep = true;
                link.sleep();
                asleep = false;
                LockSupport.unpark(standby);
                start = System.nanoTime();
            }
        }
    }
}
