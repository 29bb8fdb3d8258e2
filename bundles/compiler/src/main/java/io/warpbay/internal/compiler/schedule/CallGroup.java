package io.warpbay.internal.compiler.schedule;

import static java.util.Objects.requireNonNull;

import io.warpbay.internal.compiler.kernel.Kernel;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.PlanSlot;
import io.warpbay.internal.compiler.kernel.Step;
import io.warpbay.internal.compiler.kernel.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A call of a library. Each of its arrays is the one value of a group that can only load it. */
final class CallGroup implements Scheduler.Work {
    private final Value value;
    private final int array;
    private final int level;
    private final List<Instance> loads = new ArrayList<>();

    /** Begins to store a value in an array, and thereby uses its operands. */
    CallGroup(Value value, int array, int level) {
        this.value = value;
        this.array = array;
        this.level = level;
        for (Value operand : value.operands) {
            if (operand.op != Op.CONSTANT) {
                loads.add(operand.usedBy(Group.loading(level, operand.shape), IndexMap.identity(operand.size())));
            }
        }
    }

    @Override
    public int level() {
        return level;
    }

    @Override
    public void appendTo(List<Kernel> kernels, BufferList buffers) {
        List<Step> steps = new ArrayList<>();
        List<Kernel.Operand> inputs = new ArrayList<>();
        for (Instance use : loads) {
            Instance load = use.origin();
            steps.add(Step.of(Op.LOAD, load.type, inputs.size()));
            inputs.add(new Kernel.Operand(load.slot, load.type, load.map.over(use.group.space(false))));
        }
        List<Kernel.Scalar> constants = new ArrayList<>();
        for (Value constant : value.operands.subList(loads.size(), value.operands.size())) {
            steps.add(Step.of(Op.CONSTANT, constant.type, constants.size()));
            constants.add(requireNonNull(constant.constant));
        }
        steps.add(Step.of(
                value.op,
                value.type,
                0,
                IntStream.range(0, steps.size()).boxed().toArray(Integer[]::new)));
        steps.add(Step.of(Op.STORE, value.type, 0, steps.size() - 1));
        kernels.add(new Kernel(
                value.shape,
                null,
                new Steps(steps),
                List.copyOf(inputs),
                List.of(new Kernel.Operand(array, value.type, value.shape)),
                List.copyOf(constants),
                List.of(),
                Reason.LIBRARY.text,
                new PlanSlot()));
    }
}
