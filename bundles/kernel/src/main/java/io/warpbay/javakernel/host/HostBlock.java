package io.warpbay.javakernel.host;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the threads of one block have in common. One Java thread runs them all, in turn. */
final class HostBlock {
    static final int WARP = 32;

    final long number;
    private final @Nullable RaceDetector races;
    private final List<Object> shared = new ArrayList<>(0);

    HostBlock(long number, @Nullable RaceDetector races) {
        this.races = races;
        this.number = number;
    }

    /** Returns the array that each thread asks for as its first, its second and so on. */
    Object shared(int ordinal, Supplier<Object> array) {
        if (ordinal == shared.size()) {
            shared.add(array.get());
            if (races != null) {
                races.watchShared(shared.get(ordinal));
            }
        }
        return shared.get(ordinal);
    }

    /** Returns an array whose element a thread is about to change atomically. */
    <T> T atomically(T array, int index) {
        if (races != null) {
            races.atomic(array, index);
        }
        return array;
    }
}
