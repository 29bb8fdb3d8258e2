package io.warpbay.internal.compiler.schedule;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.graph.Signature;
import io.warpbay.internal.compiler.kernel.Kernel;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.compiler.kernel.Rows;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.compiler.layout.ReducedAxes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a signature's entries into values that are simpler to schedule.
 *
 * <pre>
 * add(matrix, row)    becomes  add(matrix, view(row))
 * sum(x), of 3 each   becomes  combine(view(x), view(x), view(x))
 * concat(a, b)        also is  where(place &lt; n, gather(a), gather(b))
 * </pre>
 */
final class Lowering {
    /** Each element of a choice computes all its pieces. */
    private static final int MOST_CHOICES = 4;

    /** About what choosing between two pieces takes. */
    private static final int OPERATIONS_OF_CHOICE = 8;

    /** Each after its operands. */
    final List<Value> values = new ArrayList<>();

    private final List<Value> byEntry = new ArrayList<>();
    private final Costs costs;
    private int inputs;
    private int constants;

    /** Takes all entries, and leaves out the last, which has the results. */
    Lowering(List<Signature.Entry> entries, Costs costs) {
        this.costs = costs;
        int[] users = new int[entries.size()];
        for (Signature.Entry entry : entries) {
            for (int operand : entry.operands()) {
                users[operand >= 0 ? operand : entries.size() - 1]++;
            }
        }
        for (Signature.Entry entry : entries.subList(0, entries.size() - 1)) {
            Value value = lower(entry, operandsOf(entry));
            value.number = byEntry.size();
            value.users = users[value.number];
            byEntry.add(value);
        }
    }

    int inputs() {
        return inputs;
    }

    List<Value> operandsOf(Signature.Entry entry) {
        List<Value> operands = new ArrayList<>();
        for (int operand : entry.operands()) {
            operands.add(
                    operand >= 0
                            ? byEntry.get(operand)
                            : constant(Signature.Entry.typeOfConstant(operand), new Kernel.Scalar(constants++, 0)));
        }
        return operands;
    }

    /** Returns a view, on whose last axes some indices give the place. */
    private Value view(Value operand, Layout layout, List<Value> indices) {
        Layout shape = Layout.of(Arrays.copyOf(layout.shape(), layout.rank() - indices.size()));
        if (indices.isEmpty() && operand.isPlainView() && operand.operands.get(0).op == Op.ATTENTION) {
            // A library takes only strides in its operand's own shape, also on the way. Here the views undo each other.
            IndexMap both = IndexMap.of(layout).through(operand.layout, operand.shape.rank());
            if (both != null && Group.loading(0, shape).admit(both)) {
                return view(operand.operands.get(0), both.over(shape), indices);
            }
        }
        List<Value> operands = new ArrayList<>(List.of(operand));
        operands.addAll(broadcast(indices, shape));
        Value view = add(Op.VIEW, operand.type, shape, operands);
        view.layout = layout;
        return view;
    }

    private Value lower(Signature.Entry entry, List<Value> operands) {
        return switch (entry.op()) {
            case LOAD, POSITION -> input(entry.op(), entry.type(), requireNonNull(entry.layout()), inputs++);
            case VIEW ->
                operands.size() == 1
                        ? slice(operands.get(0), requireNonNull(entry.layout()))
                        : view(operands.get(0), requireNonNull(entry.layout()), operands.subList(1, operands.size()));
            case REDUCE -> reduce(entry, operands);
            case CONCAT -> concat(Long.numberOfTrailingZeros(entry.axes()), operands);
            case MATMUL -> matmul(operands.get(0), operands.get(1), entry.axes() != 0);
            case ADD -> sum(entry.type(), operands);
            default -> calling(entry, apply(entry.op(), entry.type(), operands));
        };
    }

    /** Returns a view without indices. If it is a box within a join, it joins only the pieces that it reaches. */
    private Value slice(Value operand, Layout layout) {
        if (operand.isUniform()) {
            return view(operand.operands.get(0), Layout.of().broadcastTo(layout), List.of());
        }
        long[] corner = operand.choice == null ? null : cornerOf(layout, operand.shape);
        if (corner == null) {
            return view(operand, layout, List.of());
        }
        int axis = operand.axis;
        Map<Integer, Layout> parts = new TreeMap<>();
        long first = corner[axis];
        for (int i = 0; i < operand.operands.size(); i++) {
            Layout piece = operand.operands.get(i).shape;
            long[] lengths = layout.shape();
            corner[axis] = Math.max(0, first);
            lengths[axis] = Math.min(piece.length(axis), first + layout.length(axis)) - corner[axis];
            if (lengths[axis] > 0) {
                parts.put(
                        i,
                        new Layout(
                                lengths,
                                piece.strides(),
                                IntStream.range(0, corner.length)
                                        .mapToLong(each -> corner[each] * piece.stride(each))
                                        .sum()));
            }
            first -= piece.length(axis);
        }
        if (parts.size() > 1 && OPERATIONS_OF_CHOICE * costs.operation() > operand.type.bytes()) {
            return view(operand, layout, List.of());
        }
        List<Value> pieces = new ArrayList<>();
        parts.forEach((number, part) -> {
            operand.operands.get(number).users++;
            pieces.add(slice(operand.operands.get(number), part));
        });
        return pieces.size() == 1 ? pieces.get(0) : concat(axis, pieces);
    }

    /** Returns where a layout starts on each axis of a row-major one, if it is a box within that. */
    private static long @Nullable [] cornerOf(Layout box, Layout whole) {
        if (box.rank() != whole.rank()) {
            return null;
        }
        long[] corner = new long[box.rank()];
        for (int axis = 0; axis < corner.length; axis++) {
            corner[axis] = box.offset() / whole.stride(axis) % whole.length(axis);
            boolean steps = box.length(axis) == 1 || box.stride(axis) == whole.stride(axis);
            if (!steps || corner[axis] + box.length(axis) > whole.length(axis)) {
                return null;
            }
        }
        return corner;
    }

    private Value matmul(Value left, Value right, boolean mayReorder) {
        long[] shape = left.shape.shape();
        shape[shape.length - 1] = right.shape.length(shape.length - 1);
        List<Value> operands =
                mayReorder ? ProductPatterns.Attention.operandsOf(left, right, () -> one(left.type)) : null;
        if (operands == null) {
            Value product = add(Op.MATMUL, left.type, Layout.of(shape), List.of(left, right));
            product.mayReorder = mayReorder;
            return product;
        }

        // What follows nearly always joins the heads, which then takes no copy.
        Layout byPosition = Layout.of(shape[0], shape[2], shape[1], shape[3]);
        return view(add(Op.ATTENTION, left.type, byPosition, operands), byPosition.select(0, 2, 1, 3), List.of());
    }

    private Value sum(DType type, List<Value> operands) {
        for (int side = 0; side < 2; side++) {
            Value own = operands.get(side);
            Value bias = operands.get(1 - side);
            Value product = ProductPatterns.productTaking(bias, own);
            if (product != null) {
                List<Value> all = new ArrayList<>(product.operands);
                all.add(view(bias, Layout.of(bias.size()), List.of()));
                return add(Op.LINEAR, type, own.shape, all);
            }
        }
        return apply(Op.ADD, type, operands);
    }

    private Value one(DType type) {
        return constant(type, Kernel.Scalar.literal(Double.doubleToRawLongBits(1)));
    }

    private Value reduce(Signature.Entry entry, List<Value> operands) {
        Value operand = operands.get(0);
        ReducedAxes axes = new ReducedAxes(operand.shape, entry.axes());
        Rows rows = Rows.of(axes, requireNonNull(entry.reduction()), operand.type);
        if (rows.length() < Rows.FEW) {
            return combine(entry, axes, operands);
        }
        Value reduce = add(Op.REDUCE, entry.type(), operand.shape.select(axes.kept()), operands);
        reduce.layout = operand.shape.select(IntStream.concat(IntStream.of(axes.kept()), IntStream.of(axes.reduced()))
                .toArray());
        reduce.reduction = entry.reduction();
        reduce.rows = rows;
        return calling(entry, reduce);
    }

    private Value combine(Signature.Entry entry, ReducedAxes axes, List<Value> operands) {
        Value operand = operands.get(0);
        Layout first = operand.shape.select(axes.kept());
        Layout row = operand.shape.select(axes.reduced());
        List<Value> each = new ArrayList<>();
        for (long place = 0; place < row.size(); place++) {
            long distance = 0;
            long rest = place;
            for (int axis = row.rank() - 1; axis >= 0; axis--) {
                distance += rest % row.length(axis) * row.stride(axis);
                rest /= row.length(axis);
            }
            each.add(view(operand, first.shiftedBy(distance), List.of()));
        }
        if (entry.reduction() == Reduction.FOLD) {
            Value total = operands.get(1);
            for (Value next : each) {
                List<Value> arguments = new ArrayList<>(List.of(total, next));
                arguments.addAll(operands.subList(2, operands.size()));
                total = calling(entry, apply(Op.CALL, entry.type(), arguments));
            }
            return total;
        }
        each.addAll(operands.subList(1, operands.size()));
        Value combined = apply(Op.COMBINE, entry.type(), each);
        combined.reduction = entry.reduction();
        return combined;
    }

    private Value concat(int axis, List<Value> pieces) {
        long[] lengths = pieces.get(0).shape.shape();
        lengths[axis] =
                pieces.stream().mapToLong(piece -> piece.shape.length(axis)).sum();
        Layout shape = Layout.of(lengths);
        int first = values.size();
        Value choice = pieces.size() <= MOST_CHOICES ? choice(axis, pieces, shape) : null;
        values.subList(first, values.size()).forEach(value -> value.isPartOfChoice = true);
        Value concat = add(Op.CONCAT, pieces.get(0).type, shape, pieces);
        concat.axis = axis;
        concat.choice = choice;
        concat.rows = null;
        return concat;
    }

    private Value choice(int axis, List<Value> pieces, Layout shape) {
        long[] unit = new long[shape.rank()];
        unit[axis] = 1;
        DType type = Layout.indexTypeFor(shape.length(axis));
        Value position = input(Op.POSITION, DType.INT64, new Layout(shape.shape(), unit, 0), Kernel.Operand.NONE);
        Value place = type == DType.INT64 ? position : apply(Op.CAST, type, List.of(position));
        Value choice = null;
        long start = 0;
        for (Value piece : pieces) {
            Value own = piece.isUniform() ? piece.operands.get(0) : nearest(piece, axis, start, place);
            choice = choice == null
                    ? own
                    : apply(
                            Op.WHERE,
                            own.type,
                            List.of(apply(Op.LESS, DType.BOOL, List.of(place, literal(type, start))), choice, own));
            start += piece.shape.length(axis);
        }
        return requireNonNull(choice);
    }

    /** Returns for each place on a joined axis the nearest element of the piece that begins at {@code start}. */
    private Value nearest(Value piece, int axis, long start, Value place) {
        DType type = place.type;
        int rank = place.shape.rank();
        long length = piece.shape.length(axis);
        Value index = place;
        if (start > 0) {
            index = apply(Op.SUBTRACT, type, List.of(index, literal(type, start)));
            index = apply(Op.MAXIMUM, type, List.of(index, literal(type, 0)));
        }
        index = apply(Op.MINIMUM, type, List.of(index, literal(type, length - 1)));
        long[] lengths = Arrays.copyOf(place.shape.shape(), rank + 1);
        long[] strides = Arrays.copyOf(piece.shape.strides(), rank + 1);
        lengths[rank] = length;
        strides[rank] = strides[axis];
        strides[axis] = 0;
        return view(piece, new Layout(lengths, strides, 0), List.of(index));
    }

    private Value apply(Op op, DType type, List<Value> operands) {
        Layout shape = operands.get(0).shape;
        for (Value operand : operands) {
            shape = Layout.broadcast(shape, operand.shape);
        }
        return add(op, type, shape, broadcast(operands, shape));
    }

    private List<Value> broadcast(List<Value> operands, Layout shape) {
        List<Value> whole = new ArrayList<>();
        for (Value operand : operands) {
            boolean fits = operand.op == Op.CONSTANT || operand.size() == shape.size();
            whole.add(fits ? operand : view(operand, operand.shape.broadcastTo(shape), List.of()));
        }
        return whole;
    }

    private Value input(Op op, DType type, Layout layout, int slot) {
        Value input = add(op, type, layout, List.of());
        input.layout = layout;
        input.slot = slot;
        return input;
    }

    private Value literal(DType type, long number) {
        return constant(type, Kernel.Scalar.literal(number));
    }

    private Value constant(DType type, Kernel.Scalar scalar) {
        Value constant = add(Op.CONSTANT, type, Layout.of(), List.of());
        constant.constant = scalar;
        return constant;
    }

    private static Value calling(Signature.Entry entry, Value value) {
        value.slot = entry.lambda();
        value.routine = entry.routine();
        return value;
    }

    private Value add(Op op, DType type, Layout shape, List<Value> operands) {
        // A layout can count as compact with any stride on an axis of length one.
        Value value = new Value(op, type, Layout.of(shape.shape()), operands);
        values.add(value);
        return value;
    }
}
