package io.warpbay.internal.library;

import java.util.List;

/**
 * Where a library runs under one toolkit.
 *
 * @param served the ids of those GPUs
 * @param state what can be expected of it
 * @param reason why that is so
 */
record Coverage(List<String> served, State state, String reason) {
    static Coverage none(State state, String reason) {
        return new Coverage(List.of(), state, reason);
    }

    enum State {
        SETTLED,
        PENDING,
        DAMAGED
    }
}
