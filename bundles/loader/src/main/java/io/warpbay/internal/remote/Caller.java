package io.warpbay.internal.remote;

import static java.util.Objects.requireNonNull;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.nio.BufferUnderflowException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The end of a channel that makes the calls. Any thread may use its proxies. It trusts nothing that it reads: a reply
 * that makes no sense breaks the link.
 */
public final class Caller implements Codec.End {
    // A request is the object, the method, the reply's slot, the arguments, and the object for the thread's state.
    static final int NONE = -1;

    // How an object of no value's type is passed.
    static final int CLASS = 0;
    static final int LOADER = 1;
    static final int VALUE = 2;
    static final int CALLBACK = 3;

    private final Channel channel;
    private final Link link;
    private final Runnable wake;

    /** Held while a request is written. */
    private final Lock writing = new ReentrantLock();

    private final AtomicIntegerArray slots = new AtomicIntegerArray(Channel.SLOTS);

    /** For each thread, the object whose state it has asked for. The lock guards it. */
    private final Map<Thread, Integer> threadStates = new WeakHashMap<>();

    private final Exports callbacks = new Exports();
    private final Map<Object, Integer> callbackNumbers = Collections.synchronizedMap(new IdentityHashMap<>());
    private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
    private final Map<Reference<?>, Integer> imported = new ConcurrentHashMap<>();

    /** Takes a channel that has not been used. */
    public Caller(Channel channel, Link link) {
        this.channel = channel;
        this.link = link;
        wake = link::wake;
    }

    /** Returns the object that the other end was started with. */
    public <T> T root(Class<T> type) {
        return RemoteObject.proxy(type, new Target(0));
    }

    /** Makes a call back that has come by another way than with a reply. */
    public void callBack(byte[] message) {
        Message in = new Message(message);
        Exports.Export callback = requireNonNull(callbacks.get(in.getInt()));
        RemoteMethod method = callback.methods.get(in.getInt());
        try {
            method.method.invoke(callback.target, method.readArguments(in, this));
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("A call back has failed", e);
        }
    }

    /** Returns the failure of a call that nobody waited for. */
    public static Throwable failureIn(byte[] message) {
        return Failures.read(new Message(message));
    }

    @Override
    public void writeObject(Object value, Class<?> declared, Message out) {
        if (value instanceof Class<?> type) {
            writeClass(type, out.putInt(CLASS));
        } else if (value instanceof ClassLoader loader) {
            out.putInt(LOADER).putInt(link.numberOf(loader));
        } else if (Codecs.isValue(value.getClass())) {
            writeClass(value.getClass(), out.putInt(VALUE));
            Codecs.forType(value.getClass()).write(value, out, this);
        } else if (declared.isInterface()) {
            out.putInt(CALLBACK)
                    .putInt(callbackNumbers.computeIfAbsent(value, unused -> callbacks.add(value, declared)));
        } else {
            throw new IllegalArgumentException(
                    "A " + value.getClass().getName() + " cannot be passed to another process");
        }
    }

    @Override
    public Object readObject(Class<?> declared, Message in) {
        for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
            send(Pipe.newMessage().putInt(requireNonNull(imported.remove(gone))).putInt(NONE), new Wait("a release"));
        }
        Target target = new Target(in.getInt());
        imported.put(new PhantomReference<>(target, collected), target.number);
        return RemoteObject.proxy(declared, target);
    }

    private void writeClass(Class<?> type, Message out) {
        out.putInt(link.numberOf(type.getClassLoader())).putText(type.getName());
    }

    private void send(Message request, Wait wait) {
        link.check();
        writing.lock();
        try {
            channel.requests.write(request.putInt(threadStates.getOrDefault(Thread.currentThread(), NONE)), wait, wake);
        } finally {
            writing.unlock();
        }
    }

    private void setThreadState(int object) {
        writing.lock();
        try {
            threadStates.put(Thread.currentThread(), object);
        } finally {
            writing.unlock();
        }
    }

    private int takeSlot(Wait wait) {
        for (int tries = 0, slot = (int) (Thread.currentThread().getId() % Channel.SLOTS);
                ;
                slot = (slot + 1) % Channel.SLOTS) {
            if (slots.compareAndSet(slot, 0, 1)) {
                return slot;
            }
            if (++tries % Channel.SLOTS == 0) {
                wait.run();
            }
        }
    }

    /** What a caller needs of the other process beyond the channel. */
    public interface Link {
        /** Wakes it. */
        void wake();

        /** Throws if it has ended. */
        void check();

        /** Ends it, and throws, if a call has lasted too long. */
        void checkTime(String call, long nanos);

        /** Ends it for a reply that made no sense, and returns what to throw. */
        RuntimeException broken(RuntimeException cause);

        /** Returns the number under which it can ask for a loader's classes. */
        int numberOf(@Nullable ClassLoader loader);
    }

    private final class Target implements RemoteObject.Target {
        final int number;

        Target(int number) {
            this.number = number;
        }

        @Override
        public @Nullable Object call(RemoteMethod method, @Nullable Object[] arguments, boolean waits)
                throws Throwable {
            if (method.way == Crosses.Way.BEFORE_EACH) {
                setThreadState(number);
                return null;
            }
            Wait wait = new Wait(method.method.getName());
            int slot = waits ? takeSlot(wait) : NONE;
            Message reply;
            try {
                Message request =
                        Pipe.newMessage().putInt(number).putInt(method.number).putInt(slot);
                method.writeArguments(arguments, request, Caller.this);
                send(request, wait);
                if (!waits) {
                    return null;
                }
                reply = receive(slot, wait);
            } finally {
                Reference.reachabilityFence(this);
                if (waits) {
                    slots.set(slot, 0);
                }
            }
            return outcome(method, arguments, reply);
        }

        private Message receive(int slot, Wait wait) {
            try {
                return channel.replies[slot].read(wait);
            } catch (BufferUnderflowException e) {
                throw link.broken(e);
            }
        }

        /** A reply is the calls back that came meanwhile, whether the call has failed, and its result or failure. */
        private @Nullable Object outcome(RemoteMethod method, @Nullable Object[] arguments, Message reply)
                throws Throwable {
            Throwable failure;
            try {
                for (int left = reply.getCount(Integer.BYTES); left > 0; left--) {
                    callBack(reply.getBytes());
                }
                if (reply.getInt() == 0) {
                    return method.readResult(arguments, reply, Caller.this);
                }
                failure = Failures.read(reply);
            } catch (RuntimeException e) {
                throw link.broken(e);
            }
            throw failure;
        }
    }

    /** The waits of one call. Most are short, so the clock is read only once there is one. */
    private final class Wait implements Runnable {
        private final String call;
        private boolean started;
        private long start;

        Wait(String call) {
            this.call = call;
        }

        @Override
        public void run() {
            link.check();
            long now = System.nanoTime();
            start = started ? start : now;
            started = true;
            if (now - start > Channel.AWAKE_NANOS) {
                link.checkTime(call, now - start);
            }
            Channel.pause(now - start);
        }
    }
}
