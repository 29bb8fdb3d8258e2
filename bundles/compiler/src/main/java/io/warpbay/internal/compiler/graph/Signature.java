package io.warpbay.internal.compiler.graph;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.compiler.kernel.Routine;
import io.warpbay.internal.compiler.layout.Layout;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that decides how a graph is scheduled, and so the key of its schedule: operations, types, shapes and strides, but
 * neither memory, nor where an input starts, nor the values of constants.
 *
 * <p>Each call builds one, so it is a list of words. An entry is a header, its operands, and what {@link Entry} has
 * beyond those. A last entry has the results as its operands.
 */
public final class Signature {
    private static final Op[] OPS = Op.values();
    private static final DType[] TYPES = DType.values();
    private static final Reduction[] REDUCTIONS = Reduction.values();

    private final long[] words;
    private final int length;
    private final List<Routine> routines;
    private final int hash;

    Signature(long[] words, int length, int hash, List<Routine> routines) {
        this.words = words;
        this.length = length;
        this.routines = routines;
        this.hash = hash;
    }

    /** Returns an equal one that outlasts its writer's next use. */
    public Signature copy() {
        return new Signature(Arrays.copyOf(words, length), length, hash, routines);
    }

    /** Returns the number of its words. */
    public int length() {
        return length;
    }

    /** Returns the graph's values, each after its operands, and then the entry of the results. */
    public List<Entry> entries() {
        List<Entry> entries = new ArrayList<>();
        LongBuffer rest = LongBuffer.wrap(words, 0, length);
        while (rest.hasRemaining()) {
            long header = rest.get();
            Op op = OPS[(byte) header];
            int[] operands = new int[(int) (header >> 32)];
            for (int i = 0; i < operands.length; i++) {
                operands[i] = (int) rest.get();
            }
            int reduction = (byte) (header >> 16);
            boolean hasLayout = (header >> 24 & 1) != 0;

            int lambda = (header >> 25 & 1) != 0 ? (int) rest.get() : -1;
            entries.add(new Entry(
                    op,
                    TYPES[(byte) (header >> 8)],
                    operands,
                    lambda,
                    lambda < 0 ? null : routines.get(lambda),
                    reduction < 0 ? null : REDUCTIONS[reduction],
                    hasAxes(op) ? rest.get() : 0,
                    hasLayout ? layout(rest) : null));
        }
        return entries;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Signature signature
                && Arrays.equals(words, 0, length, signature.words, 0, signature.length)
                && (routines.isEmpty() || routines.equals(signature.routines));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @SuppressWarnings("EnumOrdinal") // the words are never stored
    static long header(Op op, DType type, @Nullable Reduction reduction, boolean layout, boolean lambda, int operands) {
        return op.ordinal()
                | (type.ordinal() << 8)
                | ((reduction == null ? 0xff : reduction.ordinal()) << 16)
                | (layout ? 1 << 24 : 0)
                | (lambda ? 1 << 25 : 0)
                | ((long) operands << 32);
    }

    static boolean hasAxes(Op op) {
        return op == Op.REDUCE || op == Op.CONCAT || op == Op.MATMUL;
    }

    /** Returns the operand that stands for the next constant. */
    @SuppressWarnings("EnumOrdinal")
    static int constant(DType type) {
        return ~type.ordinal();
    }

    private static Layout layout(LongBuffer rest) {
        long[] shape = new long[(int) rest.get()];
        long[] strides = new long[shape.length];
        for (int axis = 0; axis < shape.length; axis++) {
            shape[axis] = rest.get();
            strides[axis] = rest.get();
        }
        return new Layout(shape, strides, rest.get());
    }

    /**
     * A value of the graph. Inputs and constants are numbered in the order in which they come.
     *
     * @param operands the numbers of earlier entries; a negative one is a constant
     * @param lambda the number of the lambda that has the routine
     * @param axes one bit for each axis that is reduced or joined; of a product, one if it may be reordered
     * @param layout that of an input, a view, or the array that the result is written to
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Entry(
            Op op,
            DType type,
            int[] operands,
            int lambda,
            @Nullable Routine routine,
            @Nullable Reduction reduction,
            long axes,
            @Nullable Layout layout) {
        /** Returns the type of an operand that is a constant. */
        public static DType typeOfConstant(int operand) {
            return TYPES[~operand];
        }
    }
}
