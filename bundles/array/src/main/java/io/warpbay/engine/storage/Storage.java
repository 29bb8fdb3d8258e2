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

    /** What the block was computed from, and when, if the program did not ask for it. It keeps no input alive. */
    public @Nullable Expression recipe;

    public long computedAt;

    /** Whether a thread is replacing the expression, and others must wait for the outcome. */
    public boolean busy;

    /** How often its expression has become part of another. */
    public int uses;

    /** Hears if it has to be computed again, after a schedule has stored its values on the way and freed them. */
    public @Nullable Runnable onMissed;

    /** Ties it to its expression's node for as long as it has that node's values, deferred or stored. */
    @Nullable
    Link link;

    public Storage(DType type, Layout layout) {
        this.type = type;
        this.layout = layout;
    }

    /** Returns the open storage that was made for a node, unless it has been given other values. */
    public static @Nullable Storage holding(Node node) {
        return node.holder instanceof Link link ? link.storage : null;
    }

    /** Tells whether it has a block that nobody has written since it was computed. */
    public boolean isAsComputed() {
        return block != null && isUnchanged(block);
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

    /** Tells whether giving up the block would free it, and the recipe would give the same values again. */
    public boolean isRecomputable() {
        if (recipe == null || block == null || holds > 0 || block.references > 1 || !isUnchanged(block)) {
            return false;
        }
        return block.isReplaceable() && Stream.of(recipe.sources).allMatch(source -> isUnchanged(source.block));
    }

    private boolean isUnchanged(Block input) {
        return input.storages > 0 && !input.exposed && input.writtenAt <= computedAt;
    }

    /** A node keeps this and not the storage, and the storage does not keep the node. */
    static final class Link {
        @Nullable
        Storage storage;
    }
}
