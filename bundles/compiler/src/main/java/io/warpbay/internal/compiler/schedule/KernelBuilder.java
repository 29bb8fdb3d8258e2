package io.warpbay.internal.compiler.schedule;

import static java.util.Objects.requireNonNull;

import io.warpbay.internal.compiler.kernel.Kernel;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.PlanSlot;
import io.warpbay.internal.compiler.kernel.Step;
import io.warpbay.internal.compiler.kernel.Steps;
import io.warpbay.internal.compiler.layout.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lists the steps of a kernel. */
final class KernelBuilder {
    private final Group group;
    private final Layout space;
    private final boolean reduces;
    private final List<Step> steps = new ArrayList<>();
    private final List<Kernel.Operand> inputs = new ArrayList<>();
    private final List<Kernel.Operand> outputs = new ArrayList<>();
    private final List<Kernel.Scalar> constants = new ArrayList<>();
    private final List<Integer> lambdas = new ArrayList<>();
    private final IdentityHashMap<Instance, Integer> numbers = new IdentityHashMap<>();

    /** Several instances can come down to the same step, as a stencil's indices do. */
    private final Map<List<@Nullable Object>, Integer> byDefinition = new HashMap<>();

    private KernelBuilder(Group group, Layout space, boolean reduces) {
        this.group = group;
        this.space = space;
        this.reduces = reduces;
    }

    /**
     * Returns the kernel that makes some stores. If it reduces nothing, those of rows and of elements need one each.
     */
    static List<Kernel> ofStores(Group group, List<Instance> stores) {
        for (Instance instance : StepOrder.of(stores)) {
            if (instance.op == Op.REDUCE) {
                return List.of(new KernelBuilder(group, group.space(false), true).build(stores));
            }
        }
        List<Kernel> kernels = new ArrayList<>();
        for (boolean ofRows : new boolean[] {true, false}) {
            List<Instance> own = new ArrayList<>(stores);
            own.removeIf(store -> group.isOfRows(store) != ofRows);
            if (!own.isEmpty()) {
                kernels.add(new KernelBuilder(group, group.space(ofRows), false).build(own));
            }
        }
        return kernels;
    }

    /** Returns the kernel without outputs whose last step is an instance. */
    static Kernel ofValue(Group group, Instance value) {
        return new KernelBuilder(group, group.space(false), false).build(List.of(value));
    }

    private Kernel build(List<Instance> ends) {
        StepOrder.of(ends).forEach(this::numberOf);
        Set<String> reasons = new LinkedHashSet<>();
        for (Instance end : ends) {
            numberOf(end);
            reasons.add((end.reason == null ? Reason.HANDED_OVER : end.reason).text);
        }
        return new Kernel(
                space,
                reduces ? group.rows : null,
                new Steps(steps),
                List.copyOf(inputs),
                List.copyOf(outputs),
                List.copyOf(constants),
                List.copyOf(lambdas),
                String.join("; ", reasons),
                new PlanSlot());
    }

    /** All that an instance computes from has its number by now, so this recurses only to leaves. */
    private int numberOf(Instance given) {
        Instance instance = given;
        while (instance.op == Op.VIEW || (instance.op == Op.SPREAD && !reduces)) {
            instance = instance.operands.get(0);
        }
        Integer known = numbers.get(instance);
        if (known == null) {
            known = findOrAppend(instance);
            numbers.put(instance, known);
        }
        return known;
    }

    private int findOrAppend(Instance instance) {
        List<Integer> operands = new ArrayList<>();
        instance.operands.forEach(operand -> operands.add(numberOf(operand)));
        boolean reads = instance.op == Op.LOAD || instance.op == Op.GATHER || instance.op == Op.POSITION;
        List<@Nullable Object> definition = Arrays.asList(
                instance.op,
                instance.type,
                operands,
                instance.slot,
                instance.reduction,
                instance.constant == null ? null : List.of(instance.constant.slot(), instance.constant.bits()),
                instance.map.size,
                reads ? List.of(instance.map.axes, instance.map.offset) : null);
        return instance.op == Op.STORE
                ? append(instance, operands)
                : byDefinition.computeIfAbsent(definition, unused -> append(instance, operands));
    }

    private int append(Instance instance, List<Integer> operands) {
        Op op = instance.op == Op.STORE && reduces && group.isOfRows(instance) ? Op.STORE_ROW : instance.op();
        int slot = switch (op) {
            case LOAD, GATHER, POSITION -> add(inputs, operand(instance));
            case STORE, STORE_ROW -> add(outputs, operand(instance));
            case CONSTANT -> add(constants, requireNonNull(instance.constant));
            default -> instance.routine == null ? 0 : add(lambdas, instance.slot);
        };
        return add(
                steps, new Step(op, instance.type, List.copyOf(operands), slot, instance.reduction, instance.routine));
    }

    private Kernel.Operand operand(Instance instance) {
        return new Kernel.Operand(instance.slot, instance.type, instance.map.over(space));
    }

    private static <T> int add(List<T> list, T item) {
        list.add(item);
        return list.size() - 1;
    }
}
