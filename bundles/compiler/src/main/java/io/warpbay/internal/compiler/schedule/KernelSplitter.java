package io.warpbay.internal.compiler.schedule;

import static java.util.Objects.requireNonNull;

import io.warpbay.internal.compiler.kernel.Kernel;
import io.warpbay.internal.compiler.kernel.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Cuts a group into kernels that compile quickly, whose arguments fit, and that need little memory at once. Within the
 * second half of what a kernel could hold, it cuts where the fewest bytes pass on to the next.
 */
final class KernelSplitter {
    /** Bounds the time to compile a kernel, and the registers that it needs. */
    private static final int MOST_STEPS = 192;

    /** Over so many elements a cut costs so much that a longer wait for the compiler pays. */
    private static final long MANY_ELEMENTS = 1 << 22;

    private static final int MOST_STEPS_OVER_MANY = 640;

    /** Their running results must fit in a block's shared memory. */
    private static final int MOST_REDUCTIONS = 5;

    private static final int MOST_ARRAYS = 20;

    /** A GPU takes 512 words of arguments, and some describe the walk. */
    private static final int MOST_WORDS = 480;

    /** Separate steps hold an operation's operands at once, so a kernel reads no more large buffers than that. */
    private static final int MOST_LARGE_BUFFERS = 3;

    private final Group group;
    private final BufferList buffers;
    private final List<Instance> order;

    /** For each instance that is computed, the place in the order of the last that needs it. */
    private final IdentityHashMap<Instance, Integer> lastUse = new IdentityHashMap<>();

    /** The buffers that earlier cuts have made. */
    private final Set<Integer> cutOff = new HashSet<>();

    private KernelSplitter(Group group, BufferList buffers, List<Instance> ends) {
        this.group = group;
        this.buffers = buffers;
        order = StepOrder.of(ends);
        for (int place = 0; place < order.size(); place++) {
            for (Instance operand : order.get(place).operands) {
                lastUse.put(operand.origin(), place);
            }
        }
    }

    /** Appends the group's kernels. */
    static void cut(Group group, BufferList buffers, List<Kernel> kernels) {
        List<Instance> ends = new ArrayList<>(group.stores);
        Collections.reverse(ends);
        KernelSplitter splitter =
                new KernelSplitter(group, buffers, group.handedOver == null ? ends : List.of(group.handedOver));
        for (int start = 0, end; start < splitter.order.size(); start = end) {
            end = splitter.endOfKernel(start);
            splitter.emit(start, end, kernels);
        }
        if (group.handedOver != null) {
            kernels.add(KernelBuilder.ofValue(group, group.handedOver));
        }
    }

    private int endOfKernel(int start) {
        Set<Instance> leaves = Collections.newSetFromMap(new IdentityHashMap<>());
        Set<Instance> live = Collections.newSetFromMap(new IdentityHashMap<>());
        Set<Integer> large = new HashSet<>();
        List<Double> passed = new ArrayList<>();
        double liveBytes = 0;
        int arrays = 0;
        int words = 0;
        int reductions = 0;
        int mostSteps =
                group.rows == null && group.space(false).size() >= MANY_ELEMENTS ? MOST_STEPS_OVER_MANY : MOST_STEPS;
        for (int place = start; place < Math.min(order.size(), start + mostSteps); place++) {
            Instance instance = order.get(place);
            for (Instance operand : instance.operands) {
                Instance origin = operand.origin();
                noteIfLarge(origin, large);
                if (origin.op().isLeaf() && leaves.add(origin)) {
                    arrays += origin.op == Op.CONSTANT ? 0 : 1;
                    words += origin.op == Op.CONSTANT ? 1 : 0;
                } else if (requireNonNull(lastUse.get(origin)) == place && live.remove(origin)) {
                    liveBytes -= bytes(origin);
                }
            }
            if (lastUse.containsKey(instance)) {
                live.add(instance);
                liveBytes += bytes(instance);
            }
            arrays += instance.op == Op.STORE || instance.op == Op.GATHER ? 1 : 0;
            words += instance.routine == null ? 0 : instance.routine.words();
            reductions += instance.op == Op.REDUCE ? 1 : 0;
            if (place > start
                    && (reductions > MOST_REDUCTIONS || large.size() > MOST_LARGE_BUFFERS || !fits(arrays, words))) {
                break;
            }
            passed.add(place == start || fits(arrays + live.size(), words) ? liveBytes : Double.POSITIVE_INFINITY);
        }
        int best = passed.size() - 1;
        for (int i = best; i >= 0 && (i >= passed.size() / 2 || passed.get(best).isInfinite()); i--) {
            best = passed.get(i) < passed.get(best) ? i : best;
        }
        return start + best + 1;
    }

    /** What an earlier cut passes on is held either way. */
    private void noteIfLarge(Instance instance, Set<Integer> large) {
        boolean reads = instance.op == Op.LOAD || instance.op == Op.GATHER;
        if (reads
                && !cutOff.contains(instance.slot)
                && buffers.temporaryBytes(instance.slot) >= BufferList.SMALL_BYTES) {
            large.add(instance.slot);
        }
    }

    /** An array takes its address and its strides; an axis, its length and its reciprocal. */
    private boolean fits(int arrays, int words) {
        return arrays <= MOST_ARRAYS && arrays * (group.rank() + 3) + 2 * group.rank() + words <= MOST_WORDS;
    }

    /** Emits a part of the order, which stores what later parts need. For those it is a load from then on. */
    private void emit(int start, int end, List<Kernel> kernels) {
        List<Instance> stores = new ArrayList<>();
        for (Instance instance : order.subList(start, end)) {
            if (instance.op == Op.STORE) {
                stores.add(instance);
            } else if (lastUse.getOrDefault(instance, 0) >= end) {
                long size = instance.map.size;
                IndexMap positions = group.elementOrder == null || group.isOfRows(instance)
                        ? IndexMap.identity(size)
                        : group.elementOrder;
                stores.add(instance.storeTo(buffers.add(instance.type, size, -1), positions, Reason.LENGTH));
            }
        }
        kernels.addAll(KernelBuilder.ofStores(group, stores));
        for (Instance store : stores) {
            if (store.reason == Reason.LENGTH) {
                cutOff.add(store.slot);
                store.operands.get(0).read(Op.LOAD, store.slot, store.map);
            }
        }
    }

    private static double bytes(Instance instance) {
        return (double) instance.map.size * instance.type.bytes();
    }
}
