package io.warpbay.engine.graph;

import io.warpbay.engine.expression.Formula;
import io.warpbay.engine.fault.Taint;
import io.warpbay.engine.storage.Access;
import io.warpbay.engine.storage.Allocator;
import io.warpbay.engine.storage.Block;
import io.warpbay.engine.storage.Expression;
import io.warpbay.engine.storage.GraphState;
import io.warpbay.engine.storage.Handle;
import io.warpbay.engine.storage.Owner;
import io.warpbay.engine.storage.Place;
import io.warpbay.engine.storage.Source;
import io.warpbay.engine.storage.Storage;
import io.warpbay.engine.storage.TaintFlow;
import io.warpbay.internal.compiler.graph.FlatGraph;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.memory.View;
import io.warpbay.internal.program.Program;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes to arrays without changing what deferred expressions will read. Where some would be affected, either the
 * storage moves to a new block and leaves them the old one, or they get copies of what they read: whichever copies
 * less. Overwriting a whole array thus copies nothing, and no unread temporary is ever computed.
 *
 * <p>It is called with the graph's lock held.
 */
final class Writer {
    /** What one more copy costs, in elements. */
    private static final long COPY_OVERHEAD = 1 << 14;

    /** With more sources than this, all count as affected, so that a loop of writes does not search them each time. */
    static final int MAX_SEARCHED = 256;

    private final GraphState state;
    private final Allocator allocator;
    private final Evaluator evaluator;
    private final ExpressionBuilder builder;

    Writer(GraphState state, Allocator allocator, Evaluator evaluator, ExpressionBuilder builder) {
        this.state = state;
        this.allocator = allocator;
        this.evaluator = evaluator;
        this.builder = builder;
    }

    void assign(Handle target, Formula formula, Owner payer, Handle[] operands) {
        Expression value = builder.combine(formula, target.layout, payer, operands);
        try {
            Storage storage = target.open();
            if (storage.expression != null && !storage.busy && target.layout.coincidesWith(storage.layout)) {
                evaluator.overwrite(storage, value, payer);
                storage.keepStored();
            } else if (target.layout.size() > 0) {
                writing(target, value, payer, access -> {
                    try (Evaluation evaluation = evaluator.begin(payer, access)) {
                        assignHeld(target, value, payer, operands, evaluation);
                    }
                });
            }
        } finally {
            state.release(value);
        }
    }

    /** Lets {@code action} overwrite all of the target, outside the lock. */
    void overwrite(Handle target, Owner payer, Consumer<View> action) {
        writing(target, null, payer, access -> write(target, findAffected(target, null, 0), payer, () -> action));
    }

    /** Makes a storage read-only, and moves it to memory that outlives a fault if its own does not. */
    void freeze(Storage storage, Owner payer) {
        state.hold(storage);
        try {
            evaluator.compute(storage, payer);
            try (Access access = new Access(state, null, new Storage[] {storage}, 1).acquire()) {
                Block old = storage.block();
                if (!storage.frozen && !old.isReplaceable()) {
                    throw new IllegalStateException(
                            "The array cannot be frozen, since a recording, a compiled function or other code"
                                    + " knows its address. Freeze it before that, or freeze a copy().");
                }
                Taint taint = storage.place().taint();
                state.outside(taint::verify);
                if (payer.queue().canLose(old.memory)) {
                    View values = new View(old.memory, storage.type, storage.layout);
                    Block[] copy = new Block[1];
                    state.outside(() -> copy[0] = allocator.allocate(
                            payer, old.bytes, () -> payer.queue().frozenCopy(values)));
                    state.fill(storage, state.admit(payer, copy[0]));
                }
                storage.frozen = true;
                storage.block().memory.freeze();
                storage.keepStored();
            }
        } finally {
            state.endHold(storage);
        }
    }

    /** Makes it safe to read and write the target in place under an access that is held. */
    void prepareUpdate(Storage storage, Handle target, Owner payer, Access access) {
        if (storage.block().sources == null) {
            return;
        }
        List<Source> affected = findAffected(storage.block(), target, null, 0);
        List<Layout> everything = List.of(Layout.range(0, storage.layout.size()));
        if (isCheaperToMove(storage, everything, affected)) {
            state.fill(storage, copyOf(storage, everything, payer, view -> {}));
            access.writingNew(storage.block());
        } else {
            affected.forEach(source -> detach(source, payer));
        }
    }

    private void writing(Handle target, @Nullable Expression value, Owner payer, Consumer<Access> write) {
        Storage storage = state.hold(target.open());
        try {
            evaluator.compute(storage, payer);
            try (Access access = new Access(state, value, new Storage[] {storage}, 0).acquire()) {
                write.accept(access);
                if (TaintFlow.isNeeded(payer, access)) {
                    TaintFlow.derive(payer, Place.of(value), List.of(target.placeIn(storage)));
                }
            }
        } finally {
            state.endHold(storage);
        }
    }

    private void assignHeld(Handle target, Expression value, Owner payer, Handle[] operands, Evaluation evaluation) {
        Supplier<Consumer<View>> action = () -> {
            evaluation.walk((stored, words) -> FlatGraph.ofAssignment(value.root, target.layout, stored, words));
            return evaluation::writeTo;
        };
        List<Source> affected = findAffected(target, value, 1);
        Storage origin = operands.length == 1 ? operands[0].reference.storage : null;
        if (affected.isEmpty() || origin == null || !isOnlyOtherReader(origin, target, value)) {
            write(target, affected, payer, action);
            return;
        }
        // In x.assign(x.add(y)) the sum is all that needs the old x, and afterwards it can read the new x instead.
        Source written = new Source(target.open().block(), target.type, target.layout);
        origin.busy = true;
        origin.references++;
        try {
            write(target, List.of(), payer, action);
            state.defer(origin, state.retain(Expression.of(written)));
        } finally {
            origin.busy = false;
            state.release(origin);
        }
    }

    private static boolean isOnlyOtherReader(Storage origin, Handle target, Expression value) {
        return !origin.busy
                && origin.expression != null
                && origin.expression.root == value.root
                && origin.layout.hasShapeOf(target.layout)
                && Arrays.equals(origin.expression.sources, value.sources)
                && findAffected(target, value, 2).isEmpty();
    }

    /** The action is made only when the sources are where they will stay. */
    private void write(Handle target, List<Source> affected, Owner payer, Supplier<Consumer<View>> action) {
        Storage storage = target.open();
        List<Layout> rest = affected.isEmpty() || !storage.block().isReplaceable()
                ? List.of()
                : Regions.complement(target.layout, storage.layout.size());
        if (isCheaperToMove(storage, rest, affected)) {
            Consumer<View> fill = action.get();
            state.fill(
                    storage,
                    copyOf(
                            storage,
                            rest,
                            payer,
                            whole -> fill.accept(new View(whole.memory(), target.type, target.layout))));
        } else {
            affected.forEach(source -> detach(source, payer));
            Consumer<View> fill = action.get();
            View output = new View(storage.block().memory, target.type, target.layout);
            state.outside(() -> fill.accept(output));
        }
    }

    private static List<Source> findAffected(Handle target, @Nullable Expression value, int holders) {
        return findAffected(target.open().block(), target, value, holders);
    }

    /** A source of the value itself is safe if it has no further holders and each thread reads just what it writes. */
    private static List<Source> findAffected(Block block, Handle target, @Nullable Expression value, int holders) {
        List<Source> affected = new ArrayList<>();
        for (Source source = block.sources; source != null; source = source.next) {
            boolean safe = value != null
                    && source.references == holders
                    && value.reads(source)
                    && source.type.bytes() == target.type.bytes()
                    && value.root.readsInPlace(source)
                    && source.layout.broadcastTo(target.layout).coincidesWith(target.layout);
            if (!safe && (block.sourceCount > MAX_SEARCHED || target.mayOverlap(source.type, source.layout))) {
                affected.add(source);
            }
        }
        return affected;
    }

    /**
     * Moving needs room for a second block, and the old one stays, so copies of a small part of it are always better.
     */
    private static boolean isCheaperToMove(Storage storage, List<Layout> toCopy, List<Source> affected) {
        if (affected.isEmpty() || !storage.block().isReplaceable()) {
            return false;
        }
        long copies = cost(affected.stream().map(source -> source.layout.withoutRepeats()));
        return cost(toCopy.stream()) < copies && copies > storage.layout.size() / 4;
    }

    private static long cost(Stream<Layout> copies) {
        return copies.mapToLong(layout -> COPY_OVERHEAD + layout.size()).sum();
    }

    private Block copyOf(Storage storage, List<Layout> parts, Owner payer, Consumer<View> finish) {
        Block old = storage.block();
        Block copy = state.produce(allocator, payer, storage.type, storage.layout, whole -> {
            for (Layout part : parts) {
                payer.queue()
                        .map(Program.copying(
                                new View(old.memory, storage.type, part),
                                new View(whole.memory(), storage.type, part)));
            }
            finish.accept(whole);
        });
        TaintFlow.copy(payer, old, copy);
        return copy;
    }

    /** Gives a source a copy of its own. */
    private void detach(Source source, Owner payer) {
        if (source.references == 0) {
            return; // released while an earlier one was copied
        }
        Expression hold = state.retain(Expression.of(source));
        try {
            Layout distinct = source.layout.withoutRepeats();
            View read = new View(source.block.memory, source.type, distinct);
            Block copy = state.produce(
                    allocator,
                    payer,
                    source.type,
                    distinct.compact(),
                    output -> payer.queue().map(Program.copying(read, output)));
            Place original = source.place();
            source.block.remove(source);
            state.release(source.block);
            source.layout = distinct.compact().broadcastTo(source.layout);
            source.block = copy;
            copy.add(source);
            TaintFlow.derive(payer, List.of(original), List.of(source.place()));
            state.reviewIfClosed(copy);
            state.release(copy);
        } finally {
            state.release(hold);
        }
    }
}
