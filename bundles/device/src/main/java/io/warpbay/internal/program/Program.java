package io.warpbay.internal.program;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.graph.FlatGraph;
import io.warpbay.internal.compiler.kernel.Kernel;
import io.warpbay.internal.compiler.kernel.Lambda;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.PlanSlot;
import io.warpbay.internal.compiler.kernel.Rows;
import io.warpbay.internal.compiler.kernel.Step;
import io.warpbay.internal.compiler.kernel.Steps;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.memory.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A kernel with the memory and the scalars of one launch. Without outputs, its value is that of its last step.
 *
 * @param space the shape that is walked, which has at least one element
 * @param rows the form of its reductions, if it has any
 * @param inputs what is read, in that shape
 * @param outputs what is written, in that shape; a row's result repeats along the row
 * @param constants integers as they are, and floating-point values as the bits of a {@code double}
 * @param lambdas one for each step that has a routine, in their order
 * @param indexed what the last step writes, if that {@linkplain Op#isPut() needs it}
 * @param reason why it ends where it does, or nothing if no scheduler has decided that
 * @param planSlot shared by programs that differ only in their scalars, and in where their views start
 */
@SuppressWarnings("ArrayRecordComponent")
public record Program(
        Layout space,
        @Nullable Rows rows,
        Steps steps,
        List<View> inputs,
        List<View> outputs,
        long[] constants,
        List<Lambda> lambdas,
        @Nullable Indexed indexed,
        String reason,
        PlanSlot planSlot) {
    private static final long[] NO_CONSTANTS = {};
    private static final Map<DType, Steps> READING = new ConcurrentHashMap<>();
    private static final Map<DType, Steps> COPYING = new ConcurrentHashMap<>();

    /** Returns a kernel of a graph's schedule, on the memory that its operands have now. */
    public static Program of(Kernel kernel, FlatGraph graph, Function<Kernel.Operand, View> views) {
        long[] constants = kernel.constants().isEmpty()
                ? NO_CONSTANTS
                : new long[kernel.constants().size()];
        for (int i = 0; i < constants.length; i++) {
            constants[i] = graph.bitsOf(kernel.constants().get(i));
        }
        return new Program(
                kernel.space(),
                kernel.rows(),
                kernel.steps(),
                viewsOf(kernel.inputs(), views),
                viewsOf(kernel.outputs(), views),
                constants,
                kernel.lambdas().isEmpty()
                        ? List.of()
                        : kernel.lambdas().stream().map(graph::lambda).toList(),
                null,
                kernel.reason(),
                kernel.planSlot());
    }

    /** Returns the program whose values are a view's. */
    public static Program reading(View view) {
        Steps steps = READING.computeIfAbsent(view.type(), type -> new Steps(List.of(Step.of(Op.LOAD, type, 0))));
        return unscheduled(steps, view, List.of());
    }

    /** Returns the program that copies a view to another of its shape and type. */
    public static Program copying(View from, View to) {
        Steps steps = COPYING.computeIfAbsent(
                to.type(), type -> new Steps(List.of(Step.of(Op.LOAD, type, 0), Step.of(Op.STORE, type, 0, 0))));
        return unscheduled(steps, from, List.of(to));
    }

    /** Returns this program with the memory that its last step writes. */
    public Program reaching(Indexed memory) {
        return new Program(space, rows, steps, inputs, outputs, constants, lambdas, memory, reason, planSlot);
    }

    /** Returns the type of the last step. */
    public DType type() {
        return steps.last().type();
    }

    /** Returns the inputs, followed by the outputs. */
    public List<View> views() {
        List<View> all = new ArrayList<>(inputs);
        all.addAll(outputs);
        return all;
    }

    /** Returns one of the {@link #views()}. */
    public View view(int index) {
        return index < inputs.size() ? inputs.get(index) : outputs.get(index - inputs.size());
    }

    /** Returns the inputs, followed by where another operation puts its results. */
    public List<View> inputsAnd(View output) {
        List<View> all = new ArrayList<>(inputs);
        all.add(output);
        return all;
    }

    /** Returns the bits of a step that is a constant. */
    public long constant(int step) {
        return constants[steps.get(step).slot()];
    }

    /** Returns the view of a step that is a load. */
    public View input(int step) {
        return inputs.get(steps.get(step).slot());
    }

    private static Program unscheduled(Steps steps, View input, List<View> outputs) {
        return new Program(
                input.layout(),
                null,
                steps,
                List.of(input),
                outputs,
                NO_CONSTANTS,
                List.of(),
                null,
                "",
                new PlanSlot());
    }

    private static List<View> viewsOf(List<Kernel.Operand> operands, Function<Kernel.Operand, View> views) {
        // Such lists take half the bytes of any other, and most are that short.
        if (operands.size() == 1) {
            return List.of(views.apply(operands.get(0)));
        }
        if (operands.size() == 2) {
            return List.of(views.apply(operands.get(0)), views.apply(operands.get(1)));
        }
        List<View> all = new ArrayList<>(operands.size());
        for (int i = 0; i < operands.size(); i++) {
            all.add(views.apply(operands.get(i)));
        }
        return all;
    }
}
