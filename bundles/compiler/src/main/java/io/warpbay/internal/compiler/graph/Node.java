package io.warpbay.internal.compiler.graph;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.kernel.Lambda;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.compiler.layout.Floats;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.compiler.layout.Parts;
import io.warpbay.internal.compiler.layout.ReducedAxes;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An array in a graph of operations. What it computes never changes, and graphs share it. Its other fields are notes of
 * those who walk the graph, so one thread at a time may use it.
 */
public sealed class Node permits Input, Constant, Operation {
    static final Node[] NO_OPERANDS = {};
    static final Layout SCALAR = Layout.of();

    final Op op;
    public final DType type;
    final Node[] operands;

    /** Only the lengths of this count. */
    final Layout shape;

    private final boolean reduces;

    /** Whether it or a node below it moves elements, as a view does. */
    private final boolean moves;

    /** Whatever keeps the values once they are computed. The compiler does not look at it. */
    public @Nullable Object holder;

    int weight = 1;
    boolean computed;

    /** The last walk or count that came by, and the number that the last walk gave this node. */
    @Nullable
    Object mark;

    int number;

    /** Applies an operation to each element of operands that broadcast together. */
    private Node(Op op, DType type, Node... operands) {
        this(op, type, broadcast(operands), operands);
    }

    Node(Op op, DType type, Layout shape, Node[] operands) {
        this.op = op;
        this.type = type;
        this.shape = shape;
        this.operands = operands;
        boolean anyReduction = op == Op.REDUCE || op == Op.MATMUL;
        boolean anyMove = isMove(op);
        for (Node operand : operands) {
            weight = (int) Math.min(Integer.MAX_VALUE, (long) weight + operand.weight);
            anyReduction |= operand.reduces;
            anyMove |= operand.moves;
        }
        reduces = anyReduction;
        moves = anyMove;
    }

    /** Returns a constant of an integer type or bool, which the type must be able to hold. */
    public static Node integer(DType type, long value) {
        return new Constant(type, value);
    }

    /** Returns a constant of a floating-point type, rounded to it. */
    public static Node real(DType type, double value) {
        return new Constant(type, Double.doubleToRawLongBits(Floats.round(type, value)));
    }

    /** Returns a small whole number as a constant of any type. */
    public static Node number(DType type, int value) {
        return type.isComplex()
                ? real(Parts.typeOf(type), value).as(type)
                : type.isFloating() ? real(type, value) : integer(type, value);
    }

    /** Joins two parts that are both float32 or both float64. */
    public static Node complex(Node real, Node imaginary) {
        return new Node(Op.COMPLEX, Parts.complexOf(real.type), real, imaginary);
    }

    /** Applies an operation to operands that have the types it needs. */
    public static Node apply(Op op, Node... operands) {
        return new Node(op, op.isComparison() ? DType.BOOL : operands[operands.length - 1].type, operands);
    }

    /** Applies {@link Op#PUT} or its kin for a target of some type. It ends a graph that is handed over. */
    public static Node put(Op op, DType type, Node position, Node value) {
        return new Node(op, type, position, value);
    }

    /** Returns this value, and notes a position in a flag if it is negative. */
    public Node checking(Node position, Node flag) {
        return new Node(Op.CHECK, type, this, position, flag);
    }

    /** Applies {@link Op#CALL}. */
    public static Node call(Lambda lambda, Node... operands) {
        return new Operation(Op.CALL, operands[0].type, broadcast(operands), null, 0, null, lambda, operands);
    }

    /** Joins arrays of one type along an axis. None is empty. */
    public static Node concat(int axis, Node... pieces) {
        if (pieces.length == 1) {
            return pieces[0];
        }
        long[] shape = pieces[0].shape.shape();
        for (int i = 1; i < pieces.length; i++) {
            shape[axis] += pieces[i].shape.length(axis);
        }
        return new Operation(Op.CONCAT, pieces[0].type, Layout.of(shape), null, 1L << axis, null, null, pieces);
    }

    /**
     * Multiplies two stacks of matrices that have the same type and leading axes, and are not empty.
     *
     * @param mayReorder whether it may be computed with what surrounds it, and so in another order
     */
    public static Node matmul(Node left, Node right, boolean mayReorder) {
        long[] shape = left.shape.shape();
        shape[shape.length - 1] = right.shape.length(shape.length - 1);
        return new Operation(Op.MATMUL, left.type, Layout.of(shape), null, mayReorder ? 1 : 0, null, null, left, right);
    }

    /** Returns the same values, such that a library gets them from an array of their own, and not through strides. */
    public Node copied() {
        return op == Op.VIEW || isLeaf() ? new Node(Op.CAST, type, this) : this;
    }

    /** Returns the elements at some positions, counted in row-major order. */
    public Node view(Layout positions) {
        return positions.isContiguous() && positions.offset() == 0 && positions.hasShapeOf(shape)
                ? this
                : new Operation(Op.VIEW, type, positions, positions, 0, null, null, this);
    }

    /**
     * As {@link #view}, where int32 or int64 indices choose the place on the last axes of {@code positions}, one each.
     * They lie within those axes, and broadcast to the others, which are the result's.
     */
    public Node gather(Layout positions, Node... indices) {
        Layout own = positions.select(
                IntStream.range(0, positions.rank() - indices.length).toArray());
        Node[] all = Stream.concat(Stream.of(this), Stream.of(indices)).toArray(Node[]::new);
        return new Operation(Op.VIEW, type, own, positions, 0, null, null, all);
    }

    /** Repeats this to a shape. */
    public Node broadcastTo(Layout target) {
        return shape.hasShapeOf(target) ? this : view(shape.compact().broadcastTo(target));
    }

    /**
     * Reduces the axes that have a bit in a mask. The array is not empty.
     *
     * @param divisor what a sum of {@linkplain Reduction#squares() squares} is divided by
     */
    public Node reduce(Reduction reduction, long axes, double divisor) {
        return reduction.squares()
                ? reduce(reduction, axes, null, this, real(DType.FLOAT64, divisor))
                : reduce(reduction, axes, null, this);
    }

    /** Reduces by a lambda, starting from a constant. One that can fail needs the load of a flag. */
    public Node fold(Lambda lambda, long axes, Node identity, @Nullable Node flag) {
        return flag == null
                ? reduce(Reduction.FOLD, axes, lambda, this, identity)
                : reduce(Reduction.FOLD, axes, lambda, this, identity, flag);
    }

    /** Returns this value in another type. */
    public Node as(DType target) {
        if (target == type) {
            return this;
        }
        if (target.isComplex()) {
            DType part = Parts.typeOf(target);
            return complex(real().as(part), type.isComplex() ? imaginary().as(part) : number(part, 0));
        }
        if (!type.isComplex()) {
            return new Node(Op.CAST, target, this);
        }
        if (target != DType.BOOL) {
            throw new IllegalArgumentException("Converting " + type + " to " + target
                    + " would drop the imaginary parts; take real(), imag() or abs() first");
        }
        return apply(Op.OR, real().as(target), imaginary().as(target));
    }

    /** Returns the real part. */
    public Node real() {
        return op == Op.COMPLEX ? operands[0] : type.isComplex() ? new Node(Op.REAL, Parts.typeOf(type), this) : this;
    }

    /** Returns the imaginary part. */
    public Node imaginary() {
        return op == Op.COMPLEX
                ? operands[1]
                : type.isComplex() ? new Node(Op.IMAGINARY, Parts.typeOf(type), this) : number(type, 0);
    }

    /** Returns the type of the value. */
    public DType type() {
        return type;
    }

    /** Returns a layout of its shape. */
    public Layout shape() {
        return shape;
    }

    /** Returns no less than the number of nodes that it depends on, itself included. */
    public int weight() {
        return weight;
    }

    /** Tells whether it is a reduction, or depends on one. */
    public boolean reduces() {
        return reduces;
    }

    /** Tells whether it has no operands, and so nothing to compute. */
    public boolean isLeaf() {
        return operands.length == 0;
    }

    /** Tells whether a kernel has computed it, so that using it again would repeat work. */
    public boolean isComputed() {
        return computed;
    }

    /** Tells whether each element depends on no other element of an input than the one that broadcasts to it. */
    public boolean readsInPlace(Input input) {
        if (!moves) {
            return true;
        }
        // For each node that has been met, whether it was below an operation that moves elements.
        IdentityHashMap<Node, Boolean> met = new IdentityHashMap<>();
        Deque<Node> open = new ArrayDeque<>(List.of(this));
        met.put(this, false);
        for (Node node = open.poll(); node != null; node = open.poll()) {
            boolean moved = requireNonNull(met.get(node)) || isMove(node.op);
            for (Node operand : node.operands) {
                Boolean known = met.get(operand);
                if (known == null || (moved && !known)) {
                    met.put(operand, moved);
                    open.push(operand);
                }
            }
        }
        return !met.getOrDefault(input, false);
    }

    /** Returns a hash of the operations, axes and constants that lead to this from some other nodes. */
    public long fingerprintFrom(Node[] starts) {
        Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Node start : starts) {
            seen.add(start);
            // Taking a part of a complex value skips the node that has joined them.
            Collections.addAll(seen, start.op == Op.COMPLEX ? start.operands : NO_OPERANDS);
        }
        long hash = 0;
        Deque<Node> open = new ArrayDeque<>();
        for (Node node = this; node != null; node = open.poll()) {
            if (seen.add(node)) {
                hash = node.op == Op.REAL || node.op == Op.IMAGINARY ? hash : 31 * hash + node.fingerprint();
                Collections.addAll(open, node.operands);
            }
        }
        return hash;
    }

    long fingerprint() {
        return op.hashCode();
    }

    private Node reduce(Reduction reduction, long axes, @Nullable Lambda lambda, Node... all) {
        Layout kept = shape.select(new ReducedAxes(shape, axes).kept());
        DType result = reduction.findsPosition() ? DType.INT64 : type;
        return new Operation(Op.REDUCE, result, kept, null, axes, reduction, lambda, all);
    }

    private static boolean isMove(Op op) {
        return op == Op.VIEW || op == Op.CONCAT || op == Op.REDUCE || op == Op.MATMUL;
    }

    private static Layout broadcast(Node[] operands) {
        Layout shape = operands[0].shape;
        for (int i = 1; i < operands.length; i++) {
            Layout other = operands[i].shape;
            shape = other.rank() == 0 || other.hasShapeOf(shape) ? shape : Layout.broadcast(shape, other);
        }
        return shape;
    }
}
