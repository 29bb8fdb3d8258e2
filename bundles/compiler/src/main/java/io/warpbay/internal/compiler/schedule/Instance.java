package io.warpbay.internal.compiler.schedule;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.kernel.Kernel;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.compiler.kernel.Routine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value at some positions within one kernel: a step to be. It is open until it is decided how it gets its values. */
final class Instance {
    final Group group;
    final DType type;
    final int depth;

    /** The positions in its value; once it is a load or a store, those in the array. */
    IndexMap map;

    /** {@link Op#VIEW} if it is its only operand. */
    @Nullable
    Op op;

    List<Instance> operands = List.of();

    /** The number of its array or its lambda. */
    int slot;

    Kernel.@Nullable Scalar constant;

    @Nullable
    Routine routine;

    @Nullable
    Reduction reduction;

    /** Of a store: why it is needed. */
    @Nullable
    Reason reason;

    Instance(Group group, DType type, IndexMap map, int depth) {
        this.group = group;
        this.type = type;
        this.map = map;
        this.depth = depth;
    }

    boolean isOpen() {
        return op == null;
    }

    Op op() {
        return requireNonNull(op);
    }

    Instance compute(Op operation, List<Instance> from) {
        op = operation;
        operands = from;
        return this;
    }

    /** Makes this a {@link Op#LOAD} or a {@link Op#POSITION}. The positions' terms become steps of their own. */
    void read(Op how, int array, IndexMap positions) {
        Instance distance = distanceOf(positions.terms);
        map = positions;
        slot = array;
        routine = null;
        reduction = null;
        if (distance == null) {
            compute(how, List.of());
        } else if (how == Op.LOAD) {
            compute(Op.GATHER, List.of(distance));
        } else {
            Instance start = beside(DType.INT64, 0).compute(how, List.of());
            start.slot = array;
            compute(Op.ADD, List.of(start, distance));
        }
    }

    /** Returns an instance that stores this one. */
    Instance storeTo(int array, IndexMap positions, Reason why) {
        Instance store = new Instance(group, type, positions, depth).compute(Op.STORE, List.of(this));
        store.slot = array;
        store.reason = why;
        return store;
    }

    /** Returns what gives this its values. Also a row's value is not computed again for the elements. */
    Instance origin() {
        Instance origin = this;
        while (origin.op == Op.VIEW || origin.op == Op.SPREAD) {
            origin = origin.operands.get(0);
        }
        return origin;
    }

    /** Adds up in 32 bits where the indices have no more and the sum fits, since a GPU then takes half the time. */
    private @Nullable Instance distanceOf(List<IndexMap.Term> terms) {
        double reach = 0;
        for (IndexMap.Term term : terms) {
            reach += term.index().type == DType.INT32
                    ? Math.abs((double) term.axis().stride())
                            * (double) term.axis().length()
                    : Double.POSITIVE_INFINITY;
        }
        DType sum = reach <= Integer.MAX_VALUE ? DType.INT32 : DType.INT64;
        Instance distance = null;
        for (IndexMap.Term term : terms) {
            Instance part = as(sum, term.index());
            if (term.axis().stride() != 1) {
                Instance stride = beside(sum, 0).compute(Op.CONSTANT, List.of());
                stride.constant = Kernel.Scalar.literal(term.axis().stride());
                part = beside(sum, part.depth).compute(Op.MULTIPLY, List.of(part, stride));
            }
            distance = distance == null ? part : beside(sum, part.depth).compute(Op.ADD, List.of(distance, part));
        }
        return distance == null ? null : as(DType.INT64, distance);
    }

    private Instance as(DType target, Instance value) {
        return value.type == target ? value : beside(target, value.depth).compute(Op.CAST, List.of(value));
    }

    private Instance beside(DType ownType, int ownDepth) {
        return new Instance(group, ownType, map, ownDepth);
    }
}
