package io.warpbay.engine.storage;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.DType;
import io.warpbay.engine.fault.Region;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.layout.Layout;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The elements that an array and its views share: a deferred expression at first, perhaps, and then a block. */
public final class Storage {
    public final DType type;

    /** The row-major layout of all elements. */
    public final Layout layout;

    public @Nullable Expression expression;

    public @Nullable Block block;

    public int references;
    /** Whether its elements are never written again. */
    public boolean frozen;

    /** Those of the references that are operations under way, which count on its block. */
    int holds;

    /** Who pays if it is computed without anybody's asking; null for a recording's, which never is. */
    public @Nullable Owner payer;

    /** While it is deferred, its entries in its sources' lists, once it has been listed. */
    public @Nullable Dependent inputs;

    /** Until then, its neighbours among the values that are not listed yet. */
    @Nullable
    Storage earlierUnlisted;

    @Nullable
    Storage laterUnlisted;

    /** How its block came about, if an expression gave it. */
    @Nullable
    Computation computation;

    /** Whether a thread is replacing the expression, and others must wait for the outcome. */
    public boolean busy;

    /** How often its expression has become part of another. Only the first few times matter. */
    public short uses;

    /** Hears if it has to be computed again, after a schedule has stored its values on the way and freed them. */
    public @Nullable Runnable onMissed;

    public Storage(DType type, Layout layout) {
        this.type = type;
        this.layout = layout;
    }

    /** Returns the open storage that was made for a node, unless it has been given other values. */
    public static @Nullable Storage holding(Node node) {
        Object holder = node.holder;
        return holder instanceof Computation computation ? computation.storage : (Storage) holder;
    }

    /** Tells whether it has a block that nobody has written since it was computed. */
    public boolean isAsComputed() {
        return block != null && computation != null && computation.isUnchanged(block);
    }

    /** Throws if it is frozen. */
    public void checkWritable() {
        if (frozen) {
            throw new IllegalStateException(
                    "The array is frozen, so it can be neither written nor shared. Work on a copy() of it.");
        }
    }

    public Block block() {
        return requireNonNull(block);
    }

    public Place place() {
        return new Place(block(), new Region(type.bytes(), layout));
    }

    /** Returns what would give the same values again, if giving up the block would free it. */
    public @Nullable Expression recipeIfDroppable() {
        Computation done = computation;
        if (done == null || done.recipe == null || !isAsComputed() || holds > 0 || block().references > 1) {
            return null;
        }
        return block().isReplaceable()
                        && Stream.of(done.recipe.sources).allMatch(source -> done.isUnchanged(source.block))
                ? done.recipe
                : null;
    }

    /** Keeps its block from now on, even when memory is short. */
    public void keepStored() {
        if (computation != null) {
            computation.recipe = null;
        }
    }

    /**
     * The making of a block. A node keeps this in place of a storage that has its values, and so is not kept in turn.
     */
    static final class Computation {
        private final long time;

        /** What the block was computed from, if the program did not ask for it. It keeps no input alive. */
        @Nullable
        Expression recipe;

        /** Null once that has other values. */
        @Nullable
        Storage storage;

        Computation(Storage storage, @Nullable Expression recipe, long time) {
            this.storage = storage;
            this.recipe = recipe;
            this.time = time;
        }

        private boolean isUnchanged(Block input) {
            return input.storages > 0 && !input.exposed && input.writtenAt <= time;
        }
    }
}
