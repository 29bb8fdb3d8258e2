package io.warpbay.engine.ops.table;

import io.warpbay.array.DType;
import io.warpbay.array.Groups;
import io.warpbay.array.NDArray;
import io.warpbay.engine.expression.Promotion;
import io.warpbay.engine.ops.index.Selection;
import io.warpbay.internal.array.ArrayHolder;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Temporaries;
import java.util.List;
import java.util.function.Function;

/** Groups in slots. Integer keys of a narrow range are their own slots, which spares a sort; some then stay empty. */
final class KeyGroups implements Groups, ArrayHolder {
    /** So many slots cost less than a sort's launches. */
    private static final long FEW_SLOTS = 1 << 16;

    private final Slots slots;
    private final NDArray usedSlots;
    private final NDArray keys;
    private final NDArray counts;

    private KeyGroups(Temporaries temps, Slots slots, NDArray keyOfSlot) {
        NDArray all = slots.counts(temps);
        usedSlots = all.nonzero().get(0);
        keys = temps.keep(used(temps, keyOfSlot).eval());
        counts = temps.keep(used(temps, all).eval());
        this.slots = new Slots(temps.keep(slots.places()), slots.count());
        temps.keep(usedSlots);
    }

    static Groups of(NDArray given) {
        if (given.ndim() != 1 || given.dtype().isComplex()) {
            throw new IllegalArgumentException(
                    "Keys are a vector of real values, not " + given.dtype() + " of the shape " + Axes.shapesOf(given));
        }
        try (Temporaries temps = Temporaries.on(given)) {
            NDArray keys = temps.borrow(given).eval();
            if (!keys.dtype().isFloating() && keys.size() > 0) {
                long[] ends = temps.scope().stack(0, keys.min(), keys.max()).toLongArray();
                long span = ends[1] - ends[0];
                if (span >= 0 && span < Math.max(FEW_SLOTS, keys.size())) {
                    return new KeyGroups(
                            temps,
                            new Slots(keys.astype(DType.INT64).subtract(ends[0]), span + 1),
                            temps.scope().arange(span + 1).add(ends[0]).astype(keys.dtype()));
                }
            }
            // Each NaN is distinct there, but a search finds the first for all.
            NDArray distinct = keys.uniqueValues();
            return new KeyGroups(temps, new Slots(distinct.searchsorted(keys).eval(), distinct.size()), distinct);
        }
    }

    @Override
    public NDArray keys() {
        return keys.copy();
    }

    @Override
    public NDArray counts() {
        return counts.copy();
    }

    @Override
    public NDArray sum(NDArray values) {
        return compute(
                values, temps -> used(temps, slots.sums(temps, values)).astype(Promotion.ofTotals(values.dtype())));
    }

    @Override
    public NDArray mean(NDArray values) {
        DType type = Promotion.ofMeans(values.dtype());
        return compute(
                values,
                temps -> used(temps, slots.sums(temps, temps.borrow(values, type)))
                        .moveaxis(0, -1)
                        .divide(counts)
                        .astype(type)
                        .moveaxis(-1, 0));
    }

    @Override
    public NDArray min(NDArray values) {
        return compute(values, temps -> used(temps, slots.extremes(temps, Op.PUT_MIN, values)));
    }

    @Override
    public NDArray max(NDArray values) {
        return compute(values, temps -> used(temps, slots.extremes(temps, Op.PUT_MAX, values)));
    }

    @Override
    public NDArray inverseIndices() {
        return usedSlots.searchsorted(slots.places());
    }

    @Override
    public List<NDArray> arrays() {
        return List.of(slots.places(), usedSlots, keys, counts);
    }

    @Override
    public void close() {
        arrays().forEach(NDArray::close);
    }

    @Override
    public String toString() {
        return slots.places().size() + " rows in " + keys.size() + " groups";
    }

    private NDArray compute(NDArray values, Function<Temporaries, NDArray> function) {
        try (Temporaries temps = Temporaries.on(keys, values)) {
            return temps.keep(function.apply(temps));
        }
    }

    private NDArray used(Temporaries temps, NDArray bySlot) {
        return Selection.of(temps, bySlot, 0, List.of(usedSlots)).read(null);
    }
}
