package io.warpbay.internal.compiler.schedule;

import static java.util.Objects.requireNonNull;

import io.warpbay.internal.compiler.kernel.Kernel;
import io.warpbay.internal.compiler.kernel.Rows;
import io.warpbay.internal.compiler.layout.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The values that one kernel computes. Each has one element for each step of the walk or, if there are rows, for each
 * row. The walk's axes are not chosen ahead: each index map may split them further.
 */
final class Group implements Scheduler.Work {
    final int level;

    /** Whether a library takes its value, which must thus be stored. */
    final boolean onlyLoads;

    /** Its stores, the last first. */
    final List<Instance> stores = new ArrayList<>();

    /** If another operation takes the steps: the shape that it expects, and the value. */
    final @Nullable Layout fixedSpace;

    @Nullable
    Instance handedOver;

    @Nullable
    Rows rows;

    /** The order in which the elements lie in the arrays that are reduced. */
    @Nullable
    IndexMap elementOrder;

    /** For each axis, the product of the lengths up to it. Each divides the next. */
    private NavigableSet<Long> bounds = new TreeSet<>();

    Group(int level, long size) {
        this.level = level;
        onlyLoads = false;
        fixedSpace = null;
        bounds.add(1L);
        bounds.add(size);
    }

    private Group(int level, Layout space, boolean onlyLoads) {
        this.level = level;
        this.onlyLoads = onlyLoads;
        fixedSpace = space;
        bounds.add(1L);
        for (long length : space.shape()) {
            bounds.add(bounds.last() * length);
        }
    }

    /** Returns the last group, whose steps another operation takes. */
    static Group handingOver(Layout space) {
        return new Group(0, space, false);
    }

    /** Returns a group for one operand of a library. */
    static Group loading(int level, Layout space) {
        return new Group(level, space, true);
    }

    @Override
    public int level() {
        return level;
    }

    @Override
    public void appendTo(List<Kernel> kernels, BufferList buffers) {
        KernelSplitter.cut(this, buffers, kernels);
    }

    /** Splits the axes so that strides describe a map, or tells that earlier splits rule that out. */
    boolean admit(IndexMap map) {
        List<Long> needed = new ArrayList<>();
        long product = 1;
        for (IndexMap.Axis axis : map.axes) {
            product *= axis.length();
            needed.add(product);
        }
        if (bounds.containsAll(needed)) {
            return true;
        }
        NavigableSet<Long> all = new TreeSet<>(bounds);
        all.addAll(needed);
        long before = 1;
        for (long bound : all) {
            if (bound % before != 0) {
                return false;
            }
            before = bound;
        }
        if (fixedSpace != null || all.size() > Layout.MAX_RANK + 1) {
            return false;
        }
        bounds = all;
        return true;
    }

    /** Makes its walk the rows of a form or their elements, whichever it has the size of, if that is possible. */
    boolean admit(Rows form) {
        Rows shared = rows == null ? form : rows.sharedWith(form);
        if (fixedSpace != null || shared == null || !admit(IndexMap.repeating(form.count(), form.length()))) {
            return false;
        }
        rows = shared;
        return true;
    }

    boolean isOfRows(Instance instance) {
        return rows != null && instance.map.size == rows.count();
    }

    int rank() {
        return fixedSpace == null ? bounds.size() - 1 : fixedSpace.rank();
    }

    /** Returns the shape of a walk over the elements, or over the rows alone. */
    Layout space(boolean rowsAlone) {
        if (fixedSpace != null) {
            return fixedSpace;
        }
        List<Long> own =
                List.copyOf(bounds.headSet(rowsAlone ? requireNonNull(rows).count() : bounds.last(), true));
        long[] shape = new long[own.size() - 1];
        for (int axis = 0; axis < shape.length; axis++) {
            shape[axis] = own.get(axis + 1) / own.get(axis);
        }
        return Layout.of(shape);
    }
}
