package io.warpbay.engine.graph;

import io.warpbay.engine.expression.Formula;
import io.warpbay.engine.storage.Expression;
import io.warpbay.engine.storage.GraphState;
import io.warpbay.engine.storage.Handle;
import io.warpbay.engine.storage.Owner;
import io.warpbay.engine.storage.RecordingPass;
import io.warpbay.engine.storage.Source;
import io.warpbay.engine.storage.Storage;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.graph.SizeLimit;
import io.warpbay.internal.compiler.layout.Layout;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Joins an operation with what is deferred for its operands. Where kernels end is left to the scheduler; this only
 * keeps graphs from growing without bound, and from being computed again and again. It is called with the graph's lock
 * held.
 */
final class ExpressionBuilder {
    /**
     * Bounds the heap that a deferred value keeps. It is several kernels' worth, so that the scheduler has a choice.
     */
    private static final int MOST_NODES = 1024;

    /** Each operation lists the sources of its graph. */
    private static final int MOST_SOURCES = 48;

    /** Each use of a reduction that is no longer open may repeat it. */
    private static final int MOST_USES = 8;

    /** A traced function is planned only once, and a cut could part what a library computes in one call. */
    private static final int TRACED_FACTOR = 16;

    private final GraphState state;
    private final Evaluator evaluator;
    private final SizeLimit limit = new SizeLimit(MOST_NODES);
    private final SizeLimit tracedLimit = new SizeLimit(TRACED_FACTOR * MOST_NODES);

    ExpressionBuilder(GraphState state, Evaluator evaluator) {
        this.state = state;
        this.evaluator = evaluator;
    }

    /** Returns the formula over the operands' present values, repeated to a shape and retained for the caller. */
    Expression combine(Formula formula, Layout shape, Owner payer, Handle[] operands) {
        Node[] nodes = new Node[operands.length];
        Source[] sources = Expression.NO_SOURCES;
        Storage obstacle = null;
        for (int i = 0; i < nodes.length && obstacle == null; i++) {
            Storage storage = operands[i].asOperand();
            Expression deferred = storage.expression;
            if (storage.busy || (deferred != null && isWorthStoring(storage, deferred))) {
                obstacle = storage;
            } else if (deferred == null) {
                Source source = operands[i].source();
                nodes[i] = source;
                sources = union(sources, source.alone);
            } else {
                storage.uses++;
                nodes[i] = formula.operand(deferred.root, operands[i].layout);
                sources = union(sources, deferred.sources);
            }
        }
        if (obstacle == null) {
            Node root = formula.of(nodes).broadcastTo(shape);
            RecordingPass pass = payer.recordings.current();
            RecordingPass.Listener tracer = pass == null ? null : pass.listener;
            boolean fits = tracer == null
                    ? sources.length <= MOST_SOURCES && limit.allows(root)
                    : sources.length <= TRACED_FACTOR * MOST_SOURCES && tracedLimit.allows(root);
            obstacle = fits ? null : findHeaviest(operands);
            if (obstacle == null) {
                if (tracer != null) {
                    tracer.operates(fingerprint(root.fingerprintFrom(nodes), operands));
                }
                return state.retain(new Expression(root, sources));
            }
        }
        // Held, or making room for the next operand could drop this one again.
        state.hold(obstacle);
        try {
            evaluator.compute(obstacle, payer);
            return combine(formula, shape, payer, operands);
        } finally {
            state.endHold(obstacle);
        }
    }

    /** The operands' layouts tell which views they are. */
    private static long fingerprint(long ofFormula, Handle[] operands) {
        long hash = ofFormula;
        for (Handle operand : operands) {
            Layout layout = operand.layout;
            hash = 31 * hash
                    + Objects.hash(Arrays.hashCode(layout.shape()), Arrays.hashCode(layout.strides()), layout.offset());
        }
        return hash;
    }

    private static boolean isWorthStoring(Storage storage, Expression expression) {
        Node root = expression.root;
        return (root.isComputed() && expression.sources.length > 0) || (root.reduces() && storage.uses >= MOST_USES);
    }

    /** Expressions never change these arrays, so most can share their operand's. */
    private static Source[] union(Source[] known, Source[] more) {
        if (known.length == 0 || known == more) {
            return more;
        }
        Source[] all = known;
        for (Source source : more) {
            if (!Expression.isAmong(source, known)) {
                all = Arrays.copyOf(all, all.length + 1);
                all[all.length - 1] = source;
            }
        }
        return all;
    }

    private static @Nullable Storage findHeaviest(Handle[] operands) {
        Storage heaviest = null;
        int weight = 0;
        for (Handle operand : operands) {
            Storage storage = operand.open();
            if (storage.expression != null && storage.expression.root.weight() > weight) {
                heaviest = storage;
                weight = storage.expression.root.weight();
            }
        }
        return heaviest;
    }
}
