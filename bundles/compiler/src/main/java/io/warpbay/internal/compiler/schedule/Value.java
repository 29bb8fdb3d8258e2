package io.warpbay.internal.compiler.schedule;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.kernel.Kernel;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.compiler.kernel.Routine;
import io.warpbay.internal.compiler.kernel.Rows;
import io.warpbay.internal.compiler.layout.Layout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An array while its graph is scheduled. Nothing broadcasts any more: but for views, joins, reductions and products, a
 * value has the size of each operand that is no constant.
 */
final class Value {
    final Op op;
    final DType type;
    final Layout shape;
    final List<Value> operands;

    /** The length of the longest path to an input. */
    final int depth;

    /** Its entry in the signature, or negative if it has none. */
    int number = -1;

    /** The number of its input or its lambda. */
    int slot = Kernel.Operand.NONE;

    Kernel.@Nullable Scalar constant;

    @Nullable
    Routine routine;

    @Nullable
    Reduction reduction;

    /** Of an input or a view, its positions. Of a reduction, the operand's, with the reduced axes last. */
    Layout layout;

    /** The form of its reduction, or of one that it depends on and could share a kernel with. */
    @Nullable
    Rows rows;

    /** Of a join: the axis, and if it has few pieces, the same values as a choice among them. */
    int axis;

    @Nullable
    Value choice;

    /** Whether it is a step of a join's choice, which is weighed as a whole. */
    boolean isPartOfChoice;

    /** Of a product: whether it may be computed with what surrounds it. */
    boolean mayReorder;

    /** How often the signature names it as an operand or a result. */
    int users;

    /** The buffers that have it as a result. */
    final List<Integer> results = new ArrayList<>(0);

    /** For each kernel that needs it, the positions that it needs. */
    private final Map<Group, Map<IndexMap, Instance>> uses = new LinkedHashMap<>(2);

    Value(Op op, DType type, Layout shape, List<Value> operands) {
        this.op = op;
        this.type = type;
        this.shape = shape;
        this.operands = operands;
        layout = shape;
        int deepest = 0;
        for (Value operand : operands) {
            deepest = Math.max(deepest, operand.depth);
            Rows near = operand.rows;
            if (rows == null
                    && near != null
                    && !op.isLibraryCall()
                    && (size() == near.count() || size() == near.count() * near.length())) {
                rows = near;
            }
        }
        depth = deepest + 1;
    }

    long size() {
        return shape.size();
    }

    /** Tells whether it is a view that strides alone describe. */
    boolean isPlainView() {
        return op == Op.VIEW && operands.size() == 1;
    }

    /** Tells whether it repeats a constant. */
    boolean isUniform() {
        return isPlainView() && operands.get(0).op == Op.CONSTANT;
    }

    /** Tells whether it has one element for each row of a reduction that it depends on. */
    boolean isOfRows() {
        return rows != null && rows.count() == size();
    }

    /** Returns the instance that gives a kernel some positions. */
    Instance usedBy(Group group, IndexMap map) {
        Map<IndexMap, Instance> own = uses.computeIfAbsent(group, unused -> new LinkedHashMap<>(2));
        return own.computeIfAbsent(map, unused -> new Instance(group, type, map, depth));
    }

    /** Returns the instances for which it is not yet decided how they get their values. */
    List<Instance> openUses() {
        List<Instance> open = new ArrayList<>();
        for (Map<IndexMap, Instance> own : uses.values()) {
            for (Instance instance : own.values()) {
                if (instance.isOpen()) {
                    open.add(instance);
                }
            }
        }
        return open;
    }
}
