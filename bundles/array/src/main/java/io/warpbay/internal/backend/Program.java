package io.warpbay.internal.backend;

import io.warpbay.array.DType;
import java.util.ArrayList;
import java.util.List;

/**
 * An element-wise computation, whose value is that of its last step. The steps alone decide a kernel's code.
 *
 * @param space the shape that is computed, which has at least one element
 * @param steps the operations, each after its operands
 * @param inputs what is read, broadcast to the shape
 * @param constants integers as they are, and floating-point values as the bits of a {@code double}
 */
public record Program(Layout space, List<Step> steps, List<View> inputs, List<Long> constants) {
    /** Returns the program that reads a view. */
    public static Program reading(View view) {
        return new Program(view.layout(), List.of(new Step(Op.LOAD, view.type(), 0, 0, 0)), List.of(view), List.of());
    }

    /** Returns the type of the value. */
    public DType type() {
        return steps.get(steps.size() - 1).type();
    }

    /** Returns the inputs, followed by {@code output}. */
    public List<View> inputsAnd(View output) {
        List<View> all = new ArrayList<>(inputs.size() + 1);
        all.addAll(inputs);
        all.add(output);
        return all;
    }
}
