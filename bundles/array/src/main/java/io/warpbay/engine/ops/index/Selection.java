package io.warpbay.engine.ops.index;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.engine.expression.Formula;
import io.warpbay.engine.expression.Promotion;
import io.warpbay.engine.graph.Fused;
import io.warpbay.engine.ops.elementwise.Binary;
import io.warpbay.engine.scope.ArrayScope;
import io.warpbay.engine.scope.GraphArray;
import io.warpbay.engine.scope.Primitives;
import io.warpbay.engine.storage.Handle;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Temporaries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The elements of an array that index arrays choose, as a formula for their positions in its memory. */
public final class Selection {
    private static final int MOST_INDICES = 16;

    /** With this many elements for each value, sorting the positions costs less than a pass over the array. */
    private static final int FEW_VALUES = 16;

    /** With this many elements for each index, a kernel of its own checks the indices, and the reading is deferred. */
    private static final int FEW_INDICES = 4;

    private final GraphArray array;
    private final int firstAxis;
    private final List<GraphArray> indices;

    /** In the shape of the selection, the position that each element would have if all indices were zero. */
    private final Layout origins;

    /** The same if the array were row-major. */
    private final Layout rowMajorOrigins;

    private Selection(GraphArray array, int firstAxis, List<NDArray> indices, UnaryOperator<Layout> originsIn) {
        this.array = array;
        this.firstAxis = firstAxis;
        this.indices = indices.stream().map(GraphArray::of).toList();
        origins = originsIn
                .apply(array.layout())
                .shiftedBy(array.layout().offset() - array.layout().lowest());
        rowMajorOrigins = originsIn.apply(Layout.of(array.shape()));
        for (NDArray index : indices) {
            if (!index.dtype().isInteger()) {
                throw new IllegalArgumentException(
                        "Indices are integer arrays, or for gather and scatter one bool array, not "
                                + indices.stream().map(NDArray::dtype).toList()
                                + "; convert them with astype or nonzero");
            }
        }
        if (array.size() == 0 && origins.size() > 0) {
            throw new IndexOutOfBoundsException("No index lies within an empty axis of the shape " + array.layout());
        }
    }

    /**
     * Replaces the axes from {@code firstAxis} on, one for each index array, by those that the indices broadcast to.
     */
    public static Selection of(Temporaries temps, NDArray array, int firstAxis, List<NDArray> indices) {
        Layout base = GraphArray.of(array).layout();
        int after = firstAxis + indices.size();
        if (indices.isEmpty() || indices.size() > MOST_INDICES || after > base.rank()) {
            throw new IllegalArgumentException("An array of shape " + base + " takes from 1 to "
                    + Math.min(MOST_INDICES, base.rank()) + " index arrays, not " + indices.size());
        }
        Layout chosen =
                indices.stream().map(index -> GraphArray.of(index).layout()).reduce(Layout.of(), Layout::broadcast);
        long[] shape = Layout.of(Axes.spliced(base.shape(), firstAxis, after, chosen.shape()))
                .shape();
        long[] ones = LongStream.generate(() -> 1).limit(base.rank() - after).toArray();
        return new Selection(
                GraphArray.of(temps.borrow(array)),
                firstAxis,
                indices.stream()
                        .map(index -> temps.borrow(index).reshape(Axes.extended(index.shape(), ones)))
                        .toList(),
                layout -> new Layout(
                        shape, Axes.spliced(layout.strides(), firstAxis, after, new long[chosen.rank()]), 0));
    }

    /** Replaces one axis by that of an index array, which broadcasts with the array on all others. */
    public static Selection along(Temporaries temps, NDArray array, int axis, NDArray indices) {
        Layout base = GraphArray.of(array).layout();
        if (indices.ndim() != base.rank()) {
            throw new IllegalArgumentException("The indices need as many axes as the array, but the shapes are "
                    + Axes.shapesOf(indices, array) + "; add some with expandDims");
        }
        long[] firsts = Axes.spliced(base.shape(), axis, axis + 1, 1);
        Layout shape =
                Layout.broadcast(Layout.of(firsts), GraphArray.of(indices).layout());
        return new Selection(
                GraphArray.of(temps.borrow(array)),
                axis,
                List.of(temps.borrow(indices)),
                layout -> new Layout(firsts, layout.strides(), 0).broadcastTo(shape));
    }

    /**
     * Reads the elements. A bad index is noted in {@code fault}, for which the work is enqueued before this returns.
     */
    public NDArray read(@Nullable GraphArray fault) {
        ArrayScope scope = array.scope();
        if (origins.size() == 0) {
            return scope.zeros(array.dtype(), origins.shape());
        }
        boolean checksFirst =
                fault != null && indices.stream().mapToLong(NDArray::size).sum() <= origins.size() / FEW_INDICES;
        List<Handle> operands = new ArrayList<>(List.of(array.handle()));
        for (int i = 0; i < indices.size(); i++) {
            int axis = firstAxis + i;
            NDArray place = indices.get(i).apply(nodes -> place(nodes[0], axis));
            if (checksFirst) {
                place = GraphArray.of(place)
                        .apply(nodes -> nodes[0].checking(nodes[0], nodes[1]), requireNonNull(fault))
                        .eval();
            }
            operands.add(GraphArray.of(place).handle());
        }
        if (fault == null || checksFirst) {
            return scope.defer(Layout.of(origins.shape()), this::gather, operands.toArray(new Handle[0]));
        }
        operands.add(fault.handle());
        return scope.defer(Layout.of(origins.shape()), this::gather, operands.toArray(new Handle[0]))
                .eval();
    }

    /** Takes the array, the places on the chosen axes, and perhaps a flag for those that are negative. */
    private Node gather(Node[] nodes) {
        int count = indices.size();
        Layout whole = Layout.of(array.shape());
        Node[] places = new Node[count];
        Arrays.setAll(places, i -> Binary.MAXIMUM.of(nodes[1 + i], number(0)));
        Node values = nodes[0].gather(
                new Layout(
                        Axes.extended(origins.shape(), Arrays.copyOfRange(whole.shape(), firstAxis, firstAxis + count)),
                        Axes.extended(
                                rowMajorOrigins.strides(),
                                Arrays.copyOfRange(whole.strides(), firstAxis, firstAxis + count)),
                        0),
                places);
        for (int i = count; nodes.length > count + 1 && i > 0; i--) {
            values = values.checking(nodes[i], nodes[count + 1]);
        }
        return values;
    }

    /** Writes values to the elements with {@link Op#PUT} or its kin. A bad index is noted in {@code fault}. */
    public void write(Op op, NDArray values, @Nullable GraphArray fault) {
        DType type = array.dtype();
        GraphArray.of(values).layout().broadcastTo(origins);
        Promotion.checkAssignable(values.dtype(), type);
        if (origins.size() == 0) {
            return;
        }
        if (op == Op.PUT_SUM && type.isFloating() && type.bytes() == 2) {
            addInSinglePrecision(values, fault);
        } else {
            write(op, array, positions(), values, type, fault);
        }
    }

    /** Adds up the values for each element first, since half precision would soon stop counting. */
    private void addInSinglePrecision(NDArray values, @Nullable GraphArray fault) {
        ArrayScope scope = array.scope();
        NDArray positions = positions();
        long extent = array.layout().highest() - array.layout().lowest() + 1;
        boolean few = extent / FEW_VALUES > origins.size();
        // A sum for each element of the array, or for each that is chosen.
        NDArray targets = few ? positions.reshape(-1).sort() : scope.arange(extent);
        NDArray places = few ? positions.less(0).where(positions, targets.searchsorted(positions)) : positions;
        NDArray sums = scope.zeros(DType.FLOAT32, targets.size());
        write(Op.PUT_SUM, GraphArray.of(sums), places, values, DType.FLOAT32, fault);
        write(Op.PUT_SUM, array, sums.notEqual(0).where(targets, -1), sums, DType.FLOAT32, null);
    }

    private static void write(
            Op op, GraphArray target, NDArray positions, NDArray values, DType given, @Nullable GraphArray fault) {
        Formula formula = nodes -> Node.put(op, target.dtype(), nodes[0], nodes[1].as(given));
        Primitives.write(target.scope(), target, fused(formula, positions, values), fault);
    }

    private NDArray positions() {
        NDArray positions = array.scope().positions(origins);
        for (int i = 0; i < indices.size(); i++) {
            int axis = firstAxis + i;
            try (NDArray earlier = positions) {
                positions = GraphArray.of(earlier).apply(nodes -> advance(nodes[0], nodes[1], axis), indices.get(i));
            }
        }
        return positions;
    }

    /** The first operand has the whole shape. */
    private static Fused fused(Formula formula, NDArray... operands) {
        return new Fused(
                GraphArray.of(operands[0]).layout().compact(),
                formula,
                Stream.of(operands)
                        .map(operand -> GraphArray.of(operand).handle())
                        .toList());
    }

    /** From an index outside its axis on, the position is as negative as that index's place. */
    private Node advance(Node position, Node index, int axis) {
        Node place = place(index, axis);
        Node next = Node.apply(
                Op.WHERE,
                Binary.LESS.of(place, number(0)),
                place,
                Binary.ADD.of(
                        position,
                        Binary.MULTIPLY.of(place, number(array.layout().stride(axis)))));
        return axis == firstAxis ? next : Node.apply(Op.WHERE, Binary.LESS.of(position, number(0)), position, next);
    }

    /** Counts an index from the start of its axis. For one outside, it gives the complement of the axis's length. */
    private Node place(Node given, int axis) {
        long length = array.layout().length(axis);
        Node index = given.as(DType.INT64);
        if (!given.type().isUnsigned()) {
            index = Node.apply(Op.WHERE, Binary.LESS.of(index, number(0)), Binary.ADD.of(index, number(length)), index);
        }
        return Node.apply(
                Op.WHERE,
                Binary.LESS.of(index.as(DType.UINT64), Node.integer(DType.UINT64, length)),
                index,
                number(~length));
    }

    private static Node number(long value) {
        return Node.integer(DType.INT64, value);
    }
}
