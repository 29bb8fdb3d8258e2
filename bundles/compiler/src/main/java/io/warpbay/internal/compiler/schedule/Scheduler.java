package io.warpbay.internal.compiler.schedule;

import static java.util.Objects.requireNonNull;

import io.warpbay.internal.compiler.graph.Signature;
import io.warpbay.internal.compiler.kernel.Kernel;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Rows;
import io.warpbay.internal.compiler.kernel.Schedule;
import io.warpbay.internal.compiler.layout.Layout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Decides which values of a graph are stored, and which kernel computes each. It goes from the results to the inputs,
 * so it knows all uses of a value when it comes to it. Each use either computes the value, and thereby uses its
 * operands, or loads it from a kernel that stores it.
 *
 * <pre>
 * c = x - mean(x)                 one kernel:  pass 1  mean of x
 * y = c / sqrt(mean(c * c))                    pass 2  mean of c * c
 *                                              pass 3  stores y
 * </pre>
 */
public final class Scheduler {
    /** Storing so much takes about as long as a launch. */
    private static final double MOST_BYTES_BESIDE = 4 << 20;

    private final Costs costs;
    private final BufferList buffers;
    private final List<Work> groups = new ArrayList<>();

    /** The groups that values of some size and form may join, by their levels. */
    private final Map<List<Long>, NavigableMap<Integer, Group>> siblings = new HashMap<>();

    private Scheduler(Costs costs, int inputs) {
        this.costs = costs;
        buffers = new BufferList(inputs);
    }

    /** Returns the schedule of all graphs with a signature. Its time grows in step with their size. */
    public static Schedule schedule(Signature signature, Costs costs) {
        List<Signature.Entry> entries = signature.entries();
        Signature.Entry end = entries.get(entries.size() - 1);
        Lowering graph = new Lowering(entries, costs);
        Scheduler scheduler = new Scheduler(costs, graph.inputs());
        scheduler.request(graph.operandsOf(end), end);
        for (int i = graph.values.size() - 1; i >= 0; i--) {
            scheduler.place(graph.values.get(i));
        }
        return scheduler.finish();
    }

    private void request(List<Value> results, Signature.Entry end) {
        Layout target = end.layout();
        Value first = results.get(0);
        if (target == null) {
            results.forEach(value -> value.results.add(buffers.addResult(value)));
        } else if (end.op() == Op.STORE) {
            Group group = newGroup(first, 0);
            group.admit(IndexMap.of(target));
            Instance result = first.usedBy(group, IndexMap.identity(first.size()));
            group.stores.add(result.storeTo(buffers.addResult(first), IndexMap.of(target), Reason.ASKED_FOR));
        } else {
            Group group = Group.handingOver(target);
            groups.add(group);
            group.handedOver = first.usedBy(group, IndexMap.identity(first.size()));
        }
    }

    private void place(Value value) {
        spreadRows(value);
        List<Instance> uses = value.openUses();
        if (!uses.isEmpty() && isComputedByUses(value, uses)) {
            uses.removeIf(use -> compute(value, use));
        }
        if (!uses.isEmpty() || !value.results.isEmpty()) {
            store(value, uses);
        }
    }

    /** A value that all elements of a row need is computed once for the row, and begins a new pass. */
    private static void spreadRows(Value value) {
        Rows rows = value.rows;
        if (rows == null || !value.isOfRows() || !rows.allowPasses()) {
            return;
        }
        IndexMap toElements = IndexMap.repeating(rows.count(), rows.length());
        for (Instance use : value.openUses()) {
            if (use.map.equals(toElements) && use.group.admit(rows)) {
                use.compute(Op.SPREAD, List.of(value.usedBy(use.group, IndexMap.identity(rows.count()))));
            }
        }
    }

    private boolean isComputedByUses(Value value, List<Instance> uses) {
        if (value.op.isLeaf() || value.op == Op.VIEW || value.isPartOfChoice) {
            return true;
        }
        boolean isJoined = value.op == Op.CONCAT && value.choice == null;
        if (!value.results.isEmpty() || isJoined || value.op.isLibraryCall() || isTakenByLibrary(uses)) {
            return false;
        }
        return value.op == Op.REDUCE ? uses.size() == 1 : RecomputationCost.isCheaper(value, uses, costs);
    }

    /** Lets a use compute its value, or tells that its kernel cannot. */
    private static boolean compute(Value value, Instance use) {
        if (use.group.onlyLoads && value.op != Op.LOAD && !value.isPlainView()) {
            return false;
        }
        boolean done = switch (value.op) {
            case LOAD, POSITION -> read(value, use);
            case VIEW -> view(value, use);
            case REDUCE -> reduce(value, use);
            case CONCAT -> apply(Op.VIEW, List.of(requireNonNull(value.choice)), use);
            default -> apply(value.op, value.operands, use);
        };
        if (done && value.op != Op.LOAD && value.op != Op.POSITION) {
            use.slot = value.slot;
            use.constant = value.constant;
            use.routine = value.routine;
            use.reduction = value.reduction;
        }
        return done;
    }

    private static boolean apply(Op op, List<Value> operands, Instance use) {
        List<Instance> instances = new ArrayList<>();
        operands.forEach(operand -> instances.add(operand.usedBy(use.group, use.map)));
        use.compute(op, instances);
        return true;
    }

    private static boolean read(Value input, Instance use) {
        IndexMap positions = use.map.through(input.layout, input.shape.rank());
        if (positions == null || !use.group.admit(positions)) {
            return false;
        }
        use.read(input.op, input.slot, positions);
        return true;
    }

    private static boolean view(Value view, Instance use) {
        IndexMap positions = use.map.through(view.layout, view.shape.rank());
        if (positions == null || !use.group.admit(positions)) {
            return false;
        }
        for (int i = 1, axis = view.shape.rank(); i < view.operands.size(); i++, axis++) {

            Instance index = view.operands.get(i).usedBy(use.group, use.map);
            positions = positions.indexedBy(index, view.layout.length(axis), view.layout.stride(axis));
        }
        use.compute(Op.VIEW, List.of(view.operands.get(0).usedBy(use.group, positions)));
        return true;
    }

    private static boolean reduce(Value reduce, Instance use) {
        Group group = use.group;
        IndexMap elements = IndexMap.of(reduce.layout);
        if (!isWhole(reduce, use) || !group.admit(requireNonNull(reduce.rows)) || !group.admit(elements)) {
            return false;
        }
        group.elementOrder = elements;
        List<Instance> operands = new ArrayList<>();
        for (Value operand : reduce.operands) {
            operands.add(operand.usedBy(group, operands.isEmpty() ? elements : IndexMap.repeating(1, reduce.size())));
        }
        use.compute(Op.REDUCE, operands);
        return true;
    }

    /** Finds a kernel that stores a value, and lets the uses in other kernels load it. */
    private void store(Value value, List<Instance> uses) {
        Reason reason = reasonToStore(value, uses);
        List<Integer> arrays =
                value.results.isEmpty() ? List.of(buffers.add(value.type, value.size(), value.number)) : value.results;
        int level = 0;
        for (Instance use : uses) {
            level = Math.max(level, use.group.level + 1);
        }
        if (value.op == Op.CONCAT) {
            storePieces(value, arrays, level, reason);
        } else if (value.op.isLibraryCall()) {
            for (int array : arrays) {
                groups.add(new CallGroup(value, array, level));
            }
        } else {
            Instance whole = computeWhole(value, uses, level);
            arrays.forEach(
                    array -> whole.group.stores.add(whole.storeTo(array, IndexMap.identity(value.size()), reason)));
        }
        for (Instance use : uses) {
            if (use.isOpen()) {
                use.read(Op.LOAD, arrays.get(0), use.map);
            }
        }
    }

    /**
     * Prefers the first kernel that needs the value, then one of the same walk that is early enough, then a new one.
     */
    private Instance computeWhole(Value value, List<Instance> uses, int level) {
        List<Instance> first = new ArrayList<>(uses);
        first.removeIf(use -> use.group.level < level - 1);
        if (first.size() == 1
                && first.get(0).group.fixedSpace == null
                && isWhole(value, first.get(0))
                && compute(value, first.get(0))) {
            return first.get(0);
        }
        IndexMap all = IndexMap.identity(value.size());
        // Beside others, a large value would be held for longer, and might not get the walk that suits it.
        boolean isLarge = (double) value.size() * value.type.bytes() >= MOST_BYTES_BESIDE;
        Group sibling = isLarge && value.results.isEmpty() ? null : sibling(value, level);
        if (sibling != null) {
            Instance whole = value.usedBy(sibling, all);
            if (!whole.isOpen() || compute(value, whole)) {
                return whole;
            }
        }
        Instance whole = value.usedBy(newGroup(value, level), all);
        if (!compute(value, whole)) {
            throw new AssertionError("A kernel of its own cannot compute a " + value.op);
        }
        return whole;
    }

    private void storePieces(Value concat, List<Integer> arrays, int level, Reason reason) {
        long offset = 0;
        for (Value piece : concat.operands) {
            IndexMap place = IndexMap.of(new Layout(piece.shape.shape(), concat.shape.strides(), offset));
            Group group = sibling(piece, level);
            if (group == null || !group.admit(place)) {
                group = newGroup(piece, level);
                group.admit(place);
            }
            Instance whole = piece.usedBy(group, IndexMap.identity(piece.size()));
            arrays.forEach(array -> whole.group.stores.add(whole.storeTo(array, place, reason)));
            offset += piece.shape.length(concat.axis) * concat.shape.stride(concat.axis);
        }
    }

    private @Nullable Group sibling(Value value, int level) {
        Map.Entry<Integer, Group> latest = siblingsOf(value).ceilingEntry(level);
        return latest == null ? null : latest.getValue();
    }

    private Group newGroup(Value first, int level) {
        Group group = new Group(level, first.size());
        groups.add(group);
        siblingsOf(first).put(level, group);
        return group;
    }

    private NavigableMap<Integer, Group> siblingsOf(Value value) {
        Rows rows = value.rows;
        List<Long> key = rows == null || !(value.isOfRows() || rows.allowPasses())
                ? List.of(value.size())
                : List.of(value.size(), rows.count(), rows.length(), rows.neighbours());
        return siblings.computeIfAbsent(key, unused -> new TreeMap<>());
    }

    private Schedule finish() {
        groups.sort((a, b) -> b.level() - a.level());
        List<Kernel> kernels = new ArrayList<>();
        groups.forEach(group -> group.appendTo(kernels, buffers));
        List<Kernel> ordered = KernelOrder.of(kernels);
        return new Schedule(ordered, buffers.readBy(ordered));
    }

    private static boolean isTakenByLibrary(List<Instance> uses) {
        for (Instance use : uses) {
            if (use.group.onlyLoads) {
                return true;
            }
        }
        return false;
    }

    private static boolean isWhole(Value value, Instance use) {
        return use.map.equals(IndexMap.identity(value.size()));
    }

    private static Reason reasonToStore(Value value, List<Instance> uses) {
        Rows rows = value.rows;
        if (!value.results.isEmpty()) {
            return Reason.ASKED_FOR;
        }
        if (isTakenByLibrary(uses)) {
            return Reason.LIBRARY;
        }
        if (rows != null
                && value.isOfRows()
                && !rows.allowPasses()
                && uses.stream().anyMatch(use -> use.map.size > value.size())) {
            return rows.areColumns() ? Reason.COLUMNS : Reason.LONG_ROWS;
        }
        return switch (value.op) {
            case LOAD, POSITION, VIEW -> Reason.NO_STRIDES;
            case REDUCE -> Reason.OTHER_SHAPE;
            case CONCAT -> Reason.JOINED;
            default -> Reason.REPEATED;
        };
    }

    /** What becomes kernels of a schedule. It runs after all work of higher levels. */
    interface Work {
        int level();

        /** Appends its kernels, once it is decided how each of its values is got. */
        void appendTo(List<Kernel> kernels, BufferList buffers);
    }
}
