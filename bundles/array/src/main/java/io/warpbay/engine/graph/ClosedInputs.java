package io.warpbay.engine.graph;

import io.warpbay.WarpbayException;
import io.warpbay.engine.storage.ActiveRecordings;
import io.warpbay.engine.storage.Block;
import io.warpbay.engine.storage.Dependent;
import io.warpbay.engine.storage.GraphState;
import io.warpbay.engine.storage.Handle;
import io.warpbay.engine.storage.Source;
import io.warpbay.engine.storage.Storage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Computes the deferred values that keep closed or overwritten inputs much larger than themselves. An input that
 * several values keep is shared out by their sizes, so a large one with many large dependents stays. It is called with
 * the graph's lock held, and neither waits nor fails: a value that cannot be computed now stays deferred.
 */
final class ClosedInputs {
    private static final Logger LOG = LoggerFactory.getLogger(ClosedInputs.class);

    /** A value may keep this many times its size. Between one and two, so that a sum of two closed arrays may not. */
    private static final double TOLERATED = 1.5;

    private final GraphState state;
    private final Evaluator evaluator;

    ClosedInputs(GraphState state, Schedules schedules, LibraryRunner libraries) {
        this.state = state;
        this.evaluator = new Evaluator(state, Block::allocate, schedules, libraries);
    }

    /** Looks at the dependents of the blocks that have lost their arrays, or some dependents, since the last call. */
    void review(ActiveRecordings recordings) {
        while (!state.toReview.isEmpty() && recordings.current() == null) {
            Block block = state.toReview.remove();
            block.awaitsReview = false;
            if (block.sources == null) {
                continue;
            }
            state.unlisted.list();
            block.mostDeferredBytes = block.deferredBytes;
            List<Storage> values = new ArrayList<>();
            for (Source source = block.sources; source != null; source = source.next) {
                values.addAll(dependentsOf(source));
            }
            computeAbove(TOLERATED, values);
        }
    }

    /** Computes the values for whose sake a write would have to save much more than they take, as for a sum. */
    void reviewBeforeWriting(Handle target, ActiveRecordings recordings) {
        Block block = target.open().block;
        if (block == null
                || !block.isWorthReviewing()
                || block.sourceCount > Writer.MAX_SEARCHED
                || recordings.current() != null) {
            return;
        }
        state.unlisted.list();
        List<Storage> values = new ArrayList<>();
        for (Source source = block.sources; source != null; source = source.next) {
            double bytes = (double) source.layout.withoutRepeats().size() * source.type.bytes();
            if (bytes > TOLERATED * (double) source.deferredBytes && target.mayOverlap(source.type, source.layout)) {
                values.addAll(dependentsOf(source));
            }
        }
        values.forEach(this::tryComputing);
    }

    /** Computes all that would free anything by it. */
    void relieve(List<Storage> values) {
        state.unlisted.list();
        computeAbove(1, values);
    }

    private void computeAbove(double ratio, List<Storage> values) {
        for (Storage value : values) {
            if (keptPerByte(value) > ratio) {
                tryComputing(value);
            }
        }
    }

    private void tryComputing(Storage value) {
        try {
            if (value.payer != null) {
                evaluator.computeIfFree(value, value.payer);
            }
        } catch (WarpbayException | IllegalStateException e) {
            LOG.debug("Handled: a value that keeps closed inputs stays deferred", e);
        }
    }

    /** Returns the earliest first, since later ones can then read those and need not compute them again. */
    private static Deque<Storage> dependentsOf(Source source) {
        Deque<Storage> values = new ArrayDeque<>();
        for (Dependent each = source.dependents; each != null; each = each.next) {
            values.addFirst(each.value);
        }
        return values;
    }

    private static double keptPerByte(Storage value) {
        double ratio = 0;
        for (Dependent input = value.inputs; input != null; input = input.sibling) {
            Block block = input.source.block;
            ratio += block.storages == 0 ? (double) block.bytes / block.deferredBytes : 0;
        }
        return ratio;
    }
}
