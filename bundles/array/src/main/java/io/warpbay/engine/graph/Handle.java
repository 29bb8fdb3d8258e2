package io.warpbay.engine.graph;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.DType;
import io.warpbay.internal.backend.Layout;
import org.jspecify.annotations.Nullable;

/** One array's hold on a storage. It does not lead to the array, so an owner keeps no array reachable. */
public final class Handle {
    final DType type;
    final Layout layout;

    /** Null once the handle is closed. */
    @Nullable
    Storage storage;

    /** The source that was last made for this handle, so that expressions can share one load. */
    @Nullable
    Source source;

    final @Nullable String origin;

    // The owner's list.
    Owner owner;

    @Nullable
    Handle next;

    @Nullable
    Handle previous;

    Handle(Storage storage, Layout layout, Owner owner) {
        this.type = storage.type;
        this.layout = layout;
        this.storage = storage;
        this.owner = owner;
        this.origin = owner.account.origin();
    }

    /** Returns the type of the elements. */
    public DType type() {
        return type;
    }

    /** Returns where the elements lie in the storage. */
    public Layout layout() {
        return layout;
    }

    Storage open() {
        owner.account.noteCaller();
        return asOperand();
    }

    /** As {@link #open}, for work whose payer is noted as the caller. */
    Storage asOperand() {
        if (storage == null) {
            throw new IllegalStateException("The " + type + " array of shape " + layout
                    + " has been closed, or its scope has. To keep an array, move it to a scope that lives longer.");
        }
        Take take = owner.account.takes.current();
        if (take != null) {
            take.uses(this);
        }
        return storage;
    }

    Source source() {
        Block block = requireNonNull(storage).block();
        if (source == null || source.block != block) {
            source = new Source(block, type, layout);
        }
        return source;
    }

    /** Tells, by the range of bytes alone, whether other elements of the same block may be among these. */
    boolean mayOverlap(DType otherType, Layout other) {
        return layout.size() > 0
                && other.size() > 0
                && layout.lowest() * type.bytes() < (other.highest() + 1) * otherType.bytes()
                && other.lowest() * otherType.bytes() < (layout.highest() + 1) * type.bytes();
    }
}
