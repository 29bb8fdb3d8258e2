package io.warpbay.engine.graph;

import static java.util.Objects.requireNonNull;

import io.warpbay.engine.storage.Access;
import io.warpbay.engine.storage.Allocator;
import io.warpbay.engine.storage.Block;
import io.warpbay.engine.storage.Expression;
import io.warpbay.engine.storage.GraphState;
import io.warpbay.engine.storage.Owner;
import io.warpbay.engine.storage.Storage;
import io.warpbay.internal.compiler.graph.FlatGraph;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.graph.WalkBuffers;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns deferred values into stored ones. It is called with the graph's lock held. */
final class Evaluator {
    final GraphState state;
    final Allocator allocator;
    final Schedules schedules;
    final LibraryRunner libraries;

    private @Nullable WalkBuffers spare;

    Evaluator(GraphState state, Allocator allocator, Schedules schedules, LibraryRunner libraries) {
        this.libraries = libraries;
        this.state = state;
        this.allocator = allocator;
        this.schedules = schedules;
    }

    /** Begins to compute expressions whose sources an access holds, or will hold by the time they are walked. */
    Evaluation begin(Owner payer, Access access) {
        WalkBuffers buffers = spare == null ? new WalkBuffers() : spare;
        spare = null;
        return new Evaluation(this, payer, access, buffers);
    }

    /** Keeps the buffers of an evaluation that has ended for the next. */
    void giveBack(WalkBuffers buffers) {
        spare = buffers;
    }

    /** Gives a storage its block, unless it has one or is released meanwhile. */
    void compute(Storage storage, Owner payer) {
        while (storage.busy) {
            state.await();
        }
        Expression expression = storage.expression;
        if (expression != null) {
            replace(List.of(storage), List.of(expression), payer, new Access(state, expression)::acquire);
        }
    }

    /** The same for several at once, which can then share kernels. */
    void compute(Collection<Storage> storages, Owner payer) {
        while (storages.stream().anyMatch(storage -> storage.busy)) {
            state.await();
        }
        List<Storage> deferred = storages.stream()
                .filter(storage -> storage.expression != null)
                .distinct()
                .toList();
        List<Expression> values = deferred.stream()
                .map(storage -> requireNonNull(storage.expression))
                .toList();
        if (!deferred.isEmpty()) {
            replace(deferred, values, payer, new Access(state, values)::acquire);
        }
    }

    /** As {@link #compute}, but does nothing if it would have to wait for another operation. */
    void computeIfFree(Storage storage, Owner payer) {
        Expression expression = storage.expression;
        if (expression != null && !storage.busy) {
            Access access = new Access(state, expression);
            if (access.tryAcquire()) {
                replace(List.of(storage), List.of(expression), payer, () -> access);
            }
        }
    }

    /** Gives a deferred storage that is not busy other values, or leaves it as it is if that fails. */
    void overwrite(Storage storage, Expression value, Owner payer) {
        replace(List.of(storage), List.of(value), payer, new Access(state, value)::acquire);
    }

    private void replace(List<Storage> storages, List<Expression> values, Owner payer, Supplier<Access> reading) {
        Node[] roots = rootsOf(storages, values);
        for (int i = 0; i < storages.size(); i++) {
            state.hold(storages.get(i)).busy = true;
        }
        try (Access access = reading.get();
                Evaluation evaluation = begin(payer, access)) {
            if (roots.length > 0) {
                evaluation.walk((stored, buffers) -> FlatGraph.ofResults(stored, buffers, roots));
                state.outside(evaluation::run);
            }
            for (int i = 0, result = 0; i < storages.size(); i++) {
                Storage storage = storages.get(i);
                Block block = storage.layout.size() > 0
                        ? evaluation.take(result++)
                        : state.produce(allocator, payer, storage.type, storage.layout, nothing -> {});
                evaluation.store(storage, values.get(i), block);
            }
        } finally {
            for (int i = 0; i < storages.size(); i++) {
                storages.get(i).busy = false;
                state.endHold(storages.get(i));
            }
            state.signal();
        }
    }

    /** Returns the values of the storages that are not empty. */
    private static Node[] rootsOf(List<Storage> storages, List<Expression> values) {
        Node[] roots = new Node[storages.size()];
        int count = 0;
        for (int i = 0; i < roots.length; i++) {
            if (storages.get(i).layout.size() > 0) {
                roots[count++] = values.get(i).root;
            }
        }
        return count == roots.length ? roots : Arrays.copyOf(roots, count);
    }
}
