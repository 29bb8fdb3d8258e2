package io.warpbay.internal.remote;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A ring in shared memory that carries messages of any length one way. One thread at a time uses each end. An end keeps
 * its own count, so whatever the other writes there, it reaches nothing outside the ring.
 */
final class Pipe {
    /** The counts lie on cache lines of their own. */
    static final int HEADER_BYTES = 192;

    private static final int WRITTEN = 0;
    private static final int ASLEEP = 64;
    private static final int READ = 128;
    private static final int LONGEST_MESSAGE = 1 << 30;
    private static final VarHandle LONGS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private final ByteBuffer memory;
    private final int capacity;
    private final byte[] length = new byte[Integer.BYTES];
    private long position;

    /** How far this end may go, as of its last look at the other's count. */
    private long limit;

    /** Takes zeroed memory: the header, and a power of two of bytes. */
    Pipe(ByteBuffer memory) {
        this.memory = memory;
        capacity = memory.capacity() - HEADER_BYTES;
    }

    /** Returns a message that has room for the length that {@link #write} puts first. */
    static Message newMessage() {
        return new Message().putInt(0);
    }

    /**
     * Writes a message from {@link #newMessage}.
     *
     * @param pause is called as long as the ring is full
     * @param wake is called if the reader has gone to sleep
     */
    @SuppressWarnings("ByteBufferBackingArray") // a message allocates its own buffer
    void write(Message message, Runnable pause, Runnable wake) {
        ByteBuffer data = message.read();
        int size = data.position();
        byte[] bytes = data.putInt(0, size - Integer.BYTES).array();
        for (int done = 0; done < size; ) {
            while (limit <= position && (limit = (long) LONGS.getAcquire(memory, READ) + capacity) <= position) {
                pause.run();
            }
            int part = partOf(size - done);
            memory.put(offset(), bytes, done, part);
            done += part;
            position += part;
            LONGS.setVolatile(memory, WRITTEN, position);
            if ((long) LONGS.getVolatile(memory, ASLEEP) != 0) {
                LONGS.setVolatile(memory, ASLEEP, 0L);
                wake.run();
            }
        }
    }

    /** Reads a message, and calls {@code pause} as long as the ring is empty. */
    Message read(Runnable pause) {
        fill(length, 0, pause);
        int size = new Message(length).getInt();
        if (size < 0 || size > LONGEST_MESSAGE) {
            throw new BufferUnderflowException();
        }
        // It grows as the bytes come, so a false length takes no memory.
        byte[] bytes = {};
        while (bytes.length < size) {
            int done = bytes.length;
            bytes = Arrays.copyOf(bytes, Math.min(size, Math.max(capacity, 2 * done)));
            fill(bytes, done, pause);
        }
        return new Message(bytes);
    }

    /** Asks the writer to wake the reader, and tells whether that may go to sleep. */
    boolean prepareToSleep() {
        LONGS.setVolatile(memory, ASLEEP, 1L);
        return (long) LONGS.getVolatile(memory, WRITTEN) <= position;
    }

    private void fill(byte[] bytes, int from, Runnable pause) {
        for (int done = from; done < bytes.length; ) {
            while (limit <= position && (limit = (long) LONGS.getAcquire(memory, WRITTEN)) <= position) {
                pause.run();
            }
            if (limit - position > capacity) {
                throw new BufferUnderflowException();
            }
            int part = partOf(bytes.length - done);
            memory.get(offset(), bytes, done, part);
            done += part;
            position += part;
            LONGS.setRelease(memory, READ, position);
        }
    }

    private int partOf(int wanted) {
        return (int) Math.min(Math.min(wanted, limit - position), HEADER_BYTES + capacity - offset());
    }

    private int offset() {
        return HEADER_BYTES + (int) (position & (capacity - 1));
    }
}
