package io.warpbay.internal.remote;

import org.jspecify.annotations.Nullable;

/** Writes and reads the values of one declared type. */
interface Codec {
    void write(@Nullable Object value, Message out, End end);

    @Nullable
    Object read(Message in, End end);

    /** One end of a channel. It decides how objects cross whose declared type is no value's. */
    interface End {
        void writeObject(Object value, Class<?> declared, Message out);

        Object readObject(Class<?> declared, Message in);
    }
}
