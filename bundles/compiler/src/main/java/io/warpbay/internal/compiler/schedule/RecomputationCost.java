package io.warpbay.internal.compiler.schedule;

import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.layout.Layout;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Weighs computing a value for each of its uses against storing it once: work repeated against bytes moved. */
final class RecomputationCost {
    /** Bounds the text that all uses of one value add to kernels, and so also the time to look at it. */
    private static final int MOST_STEPS = 160;

    private final Set<List<Value>> seen = new HashSet<>();
    private final Set<Value> read = new HashSet<>();
    private final int mostSteps;
    private int steps;

    // For one element
    private double operations;
    private double loadedBytes;

    /** The size of all that is read. */
    private double readBytes;

    private RecomputationCost(Value value, int mostSteps) {
        this.mostSteps = mostSteps;
        visit(value, value, value);
    }

    /** Tells whether a value should be computed where each of its uses is. */
    static boolean isCheaper(Value value, List<Instance> uses, Costs costs) {
        double needed = 0;
        Set<Group> groups = new HashSet<>();
        for (Instance use : uses) {
            needed += (double) use.map.size;
            groups.add(use.group);
        }
        boolean joins = value.op == Op.CONCAT;
        if (uses.size() == 1 && needed <= (double) value.size() && !joins) {
            return true;
        }
        RecomputationCost one = new RecomputationCost(value, MOST_STEPS / uses.size());
        if (one.steps > one.mostSteps) {
            return false;
        }
        double size = (double) value.size();
        // Much of a choice's arithmetic is the same along a line, and is done once for several elements.
        double each = one.operations * costs.operation() / (joins ? 2 : 1) + one.loadedBytes * costs.cachedByte();
        double repeating = needed * each + groups.size() * one.readBytes * Math.min(1, needed / size);
        // A join's pieces are computed only where they belong, and a reduction's kernel is launched anyway.
        double storing = (joins ? 0 : size * each)
                + one.readBytes
                + value.type.bytes() * (size * (1 + groups.size()) + needed * costs.cachedByte())
                + (value.isOfRows() ? 0 : costs.launch());
        return repeating <= storing;
    }

    /** Counts what a value needs back to what is stored, once for each view that leads to it. */
    private void visit(Value value, Value top, Value view) {
        if (steps > mostSteps || value.op == Op.CONSTANT || !seen.add(List.of(value, view))) {
            return;
        }
        steps++;
        // A piece of a join that has other uses is stored or not whichever way the join goes.
        boolean stored = value.op == Op.LOAD
                || value.op == Op.REDUCE
                || value.op.isLibraryCall()
                || (value.op == Op.CONCAT && value.choice == null)
                || (value != top && !value.results.isEmpty())
                || (top.op == Op.CONCAT && value != top && value.users > 1 && value.size() > 1);
        if (stored) {
            loadedBytes += value.type.bytes();
            Layout distinct = value.op == Op.LOAD ? value.layout.withoutRepeats() : value.shape;
            readBytes += read.add(value) ? (double) distinct.size() * value.type.bytes() : 0;
        } else if (value.choice != null) {
            visit(value.choice, top, view);
        } else {
            operations += operations(value);
            for (Value operand : value.operands) {
                visit(operand, top, value.op == Op.VIEW ? value : view);
            }
        }
    }

    /** Returns about how many simple operations one of a value's takes. */
    private static int operations(Value value) {
        return switch (value.op) {
            case VIEW -> 2 * (value.operands.size() - 1);
            case COMBINE -> 3 * value.operands.size();
            case POSITION, CAST, WHERE, CHECK, COMPLEX, REAL, IMAGINARY -> 1;
            case ADD, SUBTRACT, MULTIPLY, MAXIMUM, MINIMUM, NEGATIVE, ABS, SIGN, COPYSIGN -> 1;
            case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, AND, OR, XOR, LEFT_SHIFT, RIGHT_SHIFT -> 1;
            case CEIL, FLOOR, ROUND, TRUNC -> 1;
            case DIVIDE, SQRT -> 8;
            case PHILOX, DRAW_NORMAL, ERFC, ERFINV, GAMMALN, NDTR, NDTRI -> 48;
            case DRAW_GAMMA, DRAW_POISSON, DRAW_BINOMIAL -> 1024;
            default -> 16;
        };
    }
}
