package io.warpbay.engine.storage;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** An entry in a source's list of the deferred values that read it. The graph's lock guards it. */
public final class Dependent {
    /** What a block costs beyond its bytes. Smaller inputs are not worth a kernel, and so are not listed. */
    static final long BLOCK_OVERHEAD = 1 << 10;

    public final Storage value;
    public final Source source;

    /** The value's entry in another source's list. */
    public final @Nullable Dependent sibling;

    public @Nullable Dependent next;

    private @Nullable Dependent previous;

    /** Joins the list of a source that is retained. */
    Dependent(Storage value, Source source, @Nullable Dependent sibling) {
        this.value = value;
        this.source = source;
        this.sibling = sibling;
        next = source.dependents;
        if (next != null) {
            next.previous = this;
        }
        source.dependents = this;
        count(1);
    }

    void remove() {
        if (previous != null) {
            previous.next = next;
        } else {
            source.dependents = next;
        }
        if (next != null) {
            next.previous = previous;
        }
        count(-1);
    }

    private void count(int sign) {
        // Capped, so that the sum of very large broadcasts cannot overflow.
        long bytes = sign * (Math.min(value.layout.size(), 1L << 36) * value.type.bytes() + BLOCK_OVERHEAD);
        source.deferredBytes += bytes;
        source.block.addDeferredBytes(bytes);
    }

    /**
     * The deferred values that their sources do not know of yet. Most are computed or closed before an input is, and so
     * never need their entries. The graph's lock guards it.
     */
    public static final class Unlisted {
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
}
