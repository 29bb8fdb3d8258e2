package io.warpbay.engine.storage;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * The deferred values that their sources do not know of yet. Most are computed or closed before an input is, and so
 * never need their {@link Dependent}s. The graph's lock guards it.
 */
public final class UnlistedValues {
    private @Nullable Storage latest;

    /** Enters all of them in their sources' lists, the earliest first. */
    public void list() {
        Storage value = latest;
        while (value != null && value.earlierUnlisted != null) {
            value = value.earlierUnlisted;
        }
        while (value != null) {
            for (Source source : requireNonNull(value.expression).sources) {
                if (source.block.isWorthReviewing()) {
                    value.inputs = new Dependent(value, source, value.inputs);
                }
            }
            Storage later = value.laterUnlisted;
            remove(value);
            value = later;
        }
    }

    void add(Storage value) {
        value.earlierUnlisted = latest;
        if (latest != null) {
            latest.laterUnlisted = value;
        }
        latest = value;
    }

    /** Does nothing for a value that is not among them. */
    void remove(Storage value) {
        Storage earlier = value.earlierUnlisted;
        Storage later = value.laterUnlisted;
        if (earlier != null) {
            earlier.laterUnlisted = later;
        }
        if (later != null) {
            later.earlierUnlisted = earlier;
        } else if (latest == value) {
            latest = earlier;
        }
        value.earlierUnlisted = null;
        value.laterUnlisted = null;
    }
}
