package io.warpbay.internal.library;

import io.warpbay.array.NDArray;
import java.util.function.ToLongFunction;

/** What submitted work is given: a handle that is directed to a stream, and where its arrays lie. */
public record Frame(long handle, long stream, ToLongFunction<NDArray> addresses) {
    /** Returns the device address of the first element of one of the arrays. */
    public long at(NDArray array) {
        return addresses.applyAsLong(array);
    }
}
