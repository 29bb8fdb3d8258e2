package io.warpbay.internal.compiler.kernel;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.layout.Layout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kernel, with numbers in place of the memory and the scalars of one launch.
 *
 * @param space the shape that is walked, which has at least one element
 * @param rows the form of its reductions, if it has any
 * @param constants one for each step that is a constant, in their order
 * @param lambdas for each step that has a routine, the number of the graph's lambda
 * @param reason why it ends where it does, in words for a profile
 */
public record Kernel(
        Layout space,
        @Nullable Rows rows,
        Steps steps,
        List<Operand> inputs,
        List<Operand> outputs,
        List<Scalar> constants,
        List<Integer> lambdas,
        String reason,
        PlanSlot planSlot) {
    /** Returns what a library computes in its place, if anything. Then each operand has a shape of its own. */
    public @Nullable Op libraryCall() {
        Op op = steps.get(Math.max(0, steps.size() - 2)).op();
        return op.isLibraryCall() ? op : null;
    }

    /**
     * Elements that a kernel reads or writes, in the shape of its space.
     *
     * @param array the number of one of the graph's inputs, or counted on from those, of a schedule's buffers
     * @param layout the positions, counted from that of the array's first element
     */
    public record Operand(int array, DType type, Layout layout) {
        /** Stands for no array, where only positions are needed. */
        public static final int NONE = -1;
    }

    /**
     * A constant: an integer as it is, and a floating-point value as the bits of a {@code double}.
     *
     * @param slot the number of one of the graph's constants, or negative for {@code bits}
     */
    public record Scalar(int slot, long bits) {
        /** Returns one that the schedule itself has chosen. */
        public static Scalar literal(long bits) {
            return new Scalar(-1, bits);
        }
    }
}
