package io.warpbay.cpu.program;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.DType;
import io.warpbay.cpu.loops.Elements;
import io.warpbay.cpu.loops.LambdaCalls;
import io.warpbay.cpu.loops.Operations;
import io.warpbay.cpu.loops.Values;
import io.warpbay.cpu.reduce.Accumulators;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Stages;
import io.warpbay.internal.compiler.kernel.Step;
import io.warpbay.internal.memory.Iteration;
import io.warpbay.internal.program.Program;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a program's steps over blocks of a walk, one step after the other. It belongs to one thread. */
public final class Evaluator {
    private final Program program;
    private final Iteration walk;
    private final Registers registers;
    private final @Nullable Elements[] elements;

    /** Takes a walk over the program's inputs and then its outputs. */
    public Evaluator(Program program, Iteration walk) {
        this.program = program;
        this.walk = walk;
        registers = new Registers(program, (int) Math.min(Values.BLOCK, walk.size()));
        elements = new Elements[program.inputs().size() + program.outputs().size()];
    }

    /** Runs a program without reductions for a block of the walk, and returns the values of its last step. */
    public Values evaluate(long start, int count) {
        Stages.Pass only = program.steps().stages().passes().get(0);
        run(only.elementSteps(), start, count);
        run(only.stores(), start, count);
        return valuesOf(program.steps().size() - 1);
    }

    /** Runs some steps for a block of the walk. Those that spread a row's value have been given it. */
    void run(List<Integer> steps, long start, int count) {
        for (int number : steps) {
            run(program.steps().get(number), valuesOf(number), start, count);
            registers.convert(number, count);
        }
    }

    /** Returns a step's values, which last until it runs again. */
    Values valuesOf(int step) {
        return registers.get(step);
    }

    /** Gives a reduction its results. */
    void set(int step, Values results, int count) {
        valuesOf(step).copy(results, count);
        registers.convert(step, count);
    }

    /** Switches to the values that passes carry for one of a tile's blocks. */
    void useBlock(int block) {
        registers.useBlock(block);
    }

    private void run(Step step, Values own, long start, int count) {
        if (step.op() == Op.CONSTANT || step.op() == Op.SPREAD) {
            return;
        }
        if (step.op().isLeaf()) {
            forEachRun(step.slot(), start, count, reader(step, own));
            return;
        }
        Values a = valuesOf(step.a());
        Values b = valuesOf(step.b());
        switch (step.op()) {
            case STORE, STORE_ROW -> store(program.inputs().size() + step.slot(), a, start, count);
            case GATHER ->
                forEachRun(
                        step.slot(),
                        start,
                        count,
                        (distance, stride, at, length) ->
                                Lookups.gather(elements(step.slot()), distance, stride, a.integers, own, at, length));
            case SEARCH_LEFT, SEARCH_RIGHT -> {
                Elements vector = elements(program.steps().get(step.b()).slot());
                Lookups.search(
                        vector, program.constant(step.c()), a, step.op() == Op.SEARCH_RIGHT, own.integers, count);
            }
            case PUT, PUT_SUM, PUT_MIN, PUT_MAX ->
                Lookups.put(requireNonNull(program.indexed()), a.integers, b, step.op(), count);
            case CHECK -> {
                Lookups.check(b.integers, program.input(step.c()), count);
                own.copy(a, count);
            }
            case CALL -> LambdaCalls.apply(program.lambdas().get(step.slot()), a, b, own, count);
            case COMBINE -> own.copy(combine(step, count, 1).finish(scale -> combine(step, count, scale)), count);
            default -> Operations.apply(step, a, b, valuesOf(step.c()), own, count);
        }
    }

    private Accumulators combine(Step step, int count, double scale) {
        List<Integer> operands = step.combined();
        Accumulators totals = Accumulators.of(program, step, count, operands.size(), 0, scale);
        for (int position = 0; position < operands.size(); position++) {
            totals.foldAcross(valuesOf(operands.get(position)), 0, count, 0, position);
        }
        return totals;
    }

    private void store(int view, Values values, long start, int count) {
        Elements target = elements(view);
        forEachRun(
                view,
                start,
                count,
                values.type == DType.FLOAT32
                        ? (distance, stride, at, length) ->
                                target.storeSingles(distance, stride, values.singles, at, length)
                        : (distance, stride, at, length) -> target.store(distance, stride, values, at, length));
    }

    /** Splits a block of the walk into the runs in which a view's elements are evenly spaced. */
    private void forEachRun(int view, long start, int count, Run run) {
        long inner = walk.innerLength();
        long left = inner - start % inner;
        for (int at = 0; at < count; left = inner) {
            int length = (int) Math.min(count - at, left);
            run.accept(walk.distance(view, start + at), walk.innerStride(view), at, length);
            at += length;
        }
    }

    private Run reader(Step step, Values target) {
        if (step.op() == Op.LOAD) {
            Elements from = elements(step.slot());
            return step.type() == DType.FLOAT32
                    ? (distance, stride, at, length) -> from.loadSingles(distance, stride, target.singles, at, length)
                    : (distance, stride, at, length) -> from.load(distance, stride, target, at, length);
        }
        long first = program.inputs().get(step.slot()).layout().offset();
        return (distance, stride, at, length) -> {
            for (int i = 0; i < length; i++) {
                target.integers[at + i] = first + distance + i * stride;
            }
        };
    }

    private Elements elements(int view) {
        Elements known = elements[view];
        if (known == null) {
            known = new Elements(program.view(view));
            elements[view] = known;
        }
        return known;
    }

    /** Evenly spaced elements of a view, and where in the block they belong. */
    private interface Run {
        void accept(long distance, long stride, int at, int length);
    }
}
