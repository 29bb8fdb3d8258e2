package io.warpbay.models.onnx.run;

import io.warpbay.array.NDArray;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The constants of one signature of shapes, in the order in which a run meets them. The first run computes them, and
 * the later ones only take them, and so can be compiled.
 */
final class Plan {
    /** A longer run is a loop that is better not unrolled. */
    private static final int MOST_STEPS = 20_000;

    final Store store;
    private final List<List<Value>> constants = new ArrayList<>();
    private int steps;
    private boolean dependsOnValues;
    private long mostElements;

    Plan(Store store) {
        this.store = store;
    }

    /** Tells whether all runs with its shapes take the same steps. */
    boolean canRepeat() {
        return !dependsOnValues && steps <= MOST_STEPS;
    }

    /** Returns the size of the largest array that a run computes. */
    long mostElements() {
        return mostElements;
    }

    Pass first() {
        return new Pass(null);
    }

    Pass again() {
        return new Pass(constants.iterator());
    }

    /** One run. */
    final class Pass {
        private final @Nullable Iterator<List<Value>> known;

        private Pass(@Nullable Iterator<List<Value>> known) {
            this.known = known;
        }

        List<Value> constants(Function<Store, List<Value>> computing) {
            if (known != null) {
                return known.next();
            }
            // Computing them may add others, which a later run will not ask for.
            int place = constants.size();
            List<Value> values = computing.apply(store);
            constants.subList(place, constants.size()).clear();
            constants.add(values);
            return values;
        }

        void step() {
            steps += known == null && steps <= MOST_STEPS ? 1 : 0;
        }

        void gives(List<Value> results) {
            for (int i = 0; known == null && i < results.size(); i++) {
                NDArray array = results.get(i).array();
                mostElements = Math.max(mostElements, array == null ? 0 : array.size());
            }
        }

        void readsValues() {
            dependsOnValues = true;
        }
    }
}
