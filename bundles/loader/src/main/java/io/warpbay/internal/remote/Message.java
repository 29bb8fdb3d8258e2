package io.warpbay.internal.remote;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Bytes that are written and then read in order. Reading past their end throws. */
final class Message {
    private ByteBuffer data;

    /** Starts one to be written. */
    Message() {
        data = ByteBuffer.allocate(256).order(ByteOrder.nativeOrder());
    }

    /** Takes one to be read. */
    Message(byte[] bytes) {
        data = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    }

    /** Returns the buffer to write so many bytes to. */
    ByteBuffer write(int bytes) {
        if (data.remaining() < bytes) {
            data = ByteBuffer.allocate(Math.max(2 * data.capacity(), Math.addExact(data.position(), bytes)))
                    .order(ByteOrder.nativeOrder())
                    .put(data.flip());
        }
        return data;
    }

    /** Returns the buffer to read from, which also tells what has been written. */
    ByteBuffer read() {
        return data;
    }

    Message putInt(int value) {
        write(Integer.BYTES).putInt(value);
        return this;
    }

    int getInt() {
        return data.getInt();
    }

    /** Reads a number of items of at least some size, which must be there. */
    int getCount(int bytesEach) {
        int count = data.getInt();
        if (count < 0 || (long) count * bytesEach > data.remaining()) {
            throw new BufferUnderflowException();
        }
        return count;
    }

    Message putBytes(byte[] bytes) {
        putInt(bytes.length).write(bytes.length).put(bytes);
        return this;
    }

    byte[] getBytes() {
        byte[] bytes = new byte[getCount(1)];
        data.get(bytes);
        return bytes;
    }

    Message putText(String text) {
        return putBytes(text.getBytes(StandardCharsets.UTF_8));
    }

    String getText() {
        return new String(getBytes(), StandardCharsets.UTF_8);
    }

    byte[] toBytes() {
        return Arrays.copyOf(data.array(), data.position());
    }
}
