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
import io.warpbay.internal.compiler.graph.SignatureWriter;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns deferred values into stored ones. It is called with the graph's lock held. */
final class Evaluator {
    final GraphState state;
    final Allocator allocator;
    final Schedules schedules;
    final LibraryRunner libraries;

    private @Nullable SignatureWriter spare;

    Evaluator(GraphState state, Allocator allocator, Schedules schedules, LibraryRunner libraries) {
        this.libraries = libraries;
        this.state = state;
        this.allocator = allocator;
        this.schedules = schedules;
    }

    /** Begins to compute expressions whose sources an access holds, or will hold by the time they are walked. */
    Evaluation begin(Owner payer, Access access) {
        SignatureWriter writer = spare == null ? new SignatureWriter() : spare;
        spare = null;
        return new Evaluation(this, payer, access, writer);
    }

    /** Keeps the writer of an evaluation that has ended for the next. */
    void giveBack(SignatureWriter writer) {
        spare = writer;
    }

    /** Gives a storage its block, unless it has one or is released meanwhile. */
    void compute(Storage storage, Owner payer) {
        while (storage.busy) {
            state.await();
        }
        Expression expression = storage.expression;
        if (expression != null) {
            replace(storage, expression, payer, new Access(state, expression));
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
            replaceAll(deferred, values, payer);
        }
    }

    /** As {@link #compute}, but does nothing if it would have to wait for another operation. */
    void computeIfFree(Storage storage, Owner payer) {
        Expression expression = storage.expression;
        if (expression != null && !storage.busy) {
            Access access = new Access(state, expression);
            if (access.tryAcquire()) {
                replace(storage, expression, payer, access);
            }
        }
    }

    /** Gives a deferred storage that is not busy other values, or leaves it as it is if that fails. */
    void overwrite(Storage storage, Expression value, Owner payer) {
        replace(storage, value, payer, new Access(state, value));
    }

    private void replace(Storage storage, Expression value, Owner payer, Access reading) {
        reserve(storage);
        try (Access access = reading.acquire();
                Evaluation evaluation = begin(payer, access)) {
            if (hasElements(storage)) {
                run(evaluation, value.root);
            }
            evaluation.store(storage, value, hasElements(storage) ? evaluation.take(0) : emptyBlock(storage, payer));
        } finally {
            release(storage);
        }
    }

    private void replaceAll(List<Storage> storages, List<Expression> values, Owner payer) {
        Node[] roots = IntStream.range(0, storages.size())
                .filter(i -> hasElements(storages.get(i)))
                .mapToObj(i -> values.get(i).root)
                .toArray(Node[]::new);
        storages.forEach(this::reserve);
        try (Access access = new Access(state, values).acquire();
                Evaluation evaluation = begin(payer, access)) {
            if (roots.length > 0) {
                run(evaluation, roots);
            }
            for (int i = 0, result = 0; i < storages.size(); i++) {
                Storage storage = storages.get(i);
                evaluation.store(
                        storage,
                        values.get(i),
                        hasElements(storage) ? evaluation.take(result++) : emptyBlock(storage, payer));
            }
        } finally {
            storages.forEach(this::release);
        }
    }

    private void run(Evaluation evaluation, Node... roots) {
        evaluation.walk((stored, writer) -> FlatGraph.ofResults(stored, writer, roots));
        state.outside(evaluation::run);
    }

    private Block emptyBlock(Storage storage, Owner payer) {
        return state.produce(allocator, payer, storage.type, storage.layout, nothing -> {});
    }

    private void reserve(Storage storage) {
        state.hold(storage).busy = true;
    }

    private void release(Storage storage) {
        storage.busy = false;
        state.endHold(storage);
        state.signal();
    }

    private static boolean hasElements(Storage storage) {
        return storage.layout.size() > 0;
    }
}
