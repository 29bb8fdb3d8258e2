package io.warpbay.internal.array;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;

/** What Warpbay's own libraries know of a scope beyond the API. */
public interface BackendScope extends Scope {
    /** Returns the scope as what it is, or refuses one that Warpbay did not make. */
    static BackendScope of(Scope scope) {
        if (scope instanceof BackendScope own) {
            return own;
        }
        throw new IllegalArgumentException("The scope is not from this Warpbay");
    }

    /** Returns where this thread's new arrays go: here, or to the block of a {@link #compute} that it is running. */
    BackendScope forResults();

    /** Allocates an array that may hold anybody's old data, and so must be written before a program can read it. */
    NDArray scratch(DType dtype, long... shape);

    /** Throws {@link IllegalStateException} if this thread is recording, which cannot hold what is named. */
    void refuseInRecording(String what);
}
