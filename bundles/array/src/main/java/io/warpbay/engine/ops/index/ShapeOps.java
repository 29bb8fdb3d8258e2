package io.warpbay.engine.ops.index;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.ManipulationFunctions;
import io.warpbay.array.NDArray;
import io.warpbay.engine.ops.elementwise.Binary;
import io.warpbay.engine.scope.ArrayCore;
import io.warpbay.engine.scope.GraphArray;
import io.warpbay.internal.array.BackendArray;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Matrices;
import io.warpbay.internal.math.Temporaries;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Implements {@link ManipulationFunctions}: as views where the memory allows that. */
public interface ShapeOps extends ArrayCore {

    @Override
    default NDArray slice(Index... indices) {
        return view(Views.slice(layout(), indices));
    }

    @Override
    default NDArray reshape(long... shape) {
        Layout wanted = Views.complete(layout(), shape);
        return Views.reshape(layout(), wanted).<NDArray>map(this::view).orElseGet(() -> {
            try (NDArray copy = copy()) {
                return copy.reshape(shape);
            }
        });
    }

    @Override
    default NDArray transpose() {
        return permuteDims(IntStream.range(0, ndim()).map(axis -> -1 - axis).toArray());
    }

    @Override
    default NDArray matrixTranspose() {
        Matrices.rows(this);
        return permuteDims(Axes.lastAre(new int[] {-1, -2}, ndim()));
    }

    @Override
    default NDArray permuteDims(int... axes) {
        return view(Views.permute(layout(), axes));
    }

    @Override
    default NDArray broadcastTo(long... shape) {
        return view(layout().broadcastTo(Layout.of(shape)));
    }

    @Override
    default NDArray expandDims(int axis) {
        return view(Views.expand(layout(), axis));
    }

    @Override
    default NDArray squeeze(int... axes) {
        return view(Views.squeeze(layout(), axes));
    }

    @Override
    default NDArray diagonal(long offset) {
        Matrices.rows(this);
        return view(Views.diagonal(layout(), offset));
    }

    @Override
    default NDArray flip(int... axes) {
        long named = axes.length == 0 ? -1 : Axes.mask(axes, ndim());
        return slice(IntStream.range(0, ndim())
                .mapToObj(axis -> Index.all().by((named >> axis & 1) == 0 ? 1 : -1))
                .toArray(Index[]::new));
    }

    @Override
    default NDArray moveaxis(int source, int destination) {
        return moveaxis(new int[] {source}, new int[] {destination});
    }

    @Override
    default NDArray moveaxis(int[] sources, int[] destinations) {
        if (sources.length != destinations.length) {
            throw new IllegalArgumentException("Each of the axes " + Arrays.toString(sources)
                    + " needs one destination, but there are " + Arrays.toString(destinations));
        }
        int[] from = Axes.lastAre(sources, ndim());
        return permuteDims(IntStream.of(Axes.inverse(Axes.lastAre(destinations, ndim())))
                .map(place -> from[place])
                .toArray());
    }

    @Override
    default List<NDArray> unstack(int axis) {
        return LongStream.range(0, Axes.length(this, axis))
                .mapToObj(position -> Axes.cut(this, axis, Index.at(position)))
                .toList();
    }

    @Override
    default List<NDArray> split(int sections, int axis) {
        long length = Axes.length(this, axis);
        if (sections < 1 || length % sections != 0) {
            throw new IllegalArgumentException("Axis " + axis + " of the shape " + layout() + " has no " + sections
                    + " equal parts; give the positions instead");
        }
        return split(
                LongStream.range(1, sections)
                        .map(part -> part * (length / sections))
                        .toArray(),
                axis);
    }

    @Override
    default List<NDArray> split(long[] positions, int axis) {
        long[] ends = Axes.spliced(new long[] {0, Axes.length(this, axis)}, 1, 1, positions);
        return IntStream.range(1, ends.length)
                .mapToObj(part -> Axes.cut(this, axis, Index.range(ends[part - 1], ends[part])))
                .toList();
    }

    @Override
    default NDArray roll(long shift, int... axes) {
        return axes.length == 0
                ? derive(a -> a.reshape(-1).roll(shift, 0).reshape(shape()))
                : roll(IntStream.of(axes).mapToLong(axis -> shift).toArray(), axes);
    }

    @Override
    default NDArray roll(long[] shifts, int[] axes) {
        if (shifts.length != axes.length) {
            throw new IllegalArgumentException("Each of the axes " + Arrays.toString(axes)
                    + " needs one shift, but there are " + Arrays.toString(shifts));
        }
        return derive(a -> {
            NDArray result = a.copy();
            for (int i = 0; i < axes.length; i++) {
                result = rolled(GraphArray.of(result), Axes.index(axes[i], ndim()), shifts[i]);
            }
            return result;
        });
    }

    @Override
    default NDArray pad(long width) {
        long[] widths = LongStream.generate(() -> width).limit(ndim()).toArray();
        return pad(widths, widths, 0);
    }

    @Override
    default NDArray pad(long[] before, long[] after, double value) {
        if (before.length != ndim()
                || after.length != ndim()
                || LongStream.of(Axes.extended(before, after)).anyMatch(width -> width < 0)) {
            throw new IllegalArgumentException(
                    "Each axis of the shape " + layout() + " needs two widths of zero or more, but there are "
                            + Arrays.toString(before) + " and " + Arrays.toString(after));
        }
        return derive(a -> {
            NDArray result = a.copy();
            for (int axis = 0; axis < ndim(); axis++) {
                result = a.scope()
                        .concat(
                                axis,
                                border(result, axis, before[axis], value),
                                result,
                                border(result, axis, after[axis], value));
            }
            return result;
        });
    }

    @Override
    default NDArray tile(long... repetitions) {
        return derive(a -> {
            NDArray result = a;
            while (result.ndim() < repetitions.length) {
                result = result.expandDims(0);
            }
            for (int axis = -1; axis >= -repetitions.length; axis--) {
                result = repeated(result, axis, repetitions[repetitions.length + axis], 0);
            }
            return apartFrom(a, result);
        });
    }

    @Override
    default NDArray repeat(long count, int axis) {
        return derive(a -> apartFrom(a, repeated(a, axis, count, 1)));
    }

    @Override
    default NDArray repeat(NDArray counts, int axis) {
        long length = Axes.length(this, axis);
        if (!counts.dtype().isInteger() || counts.ndim() > 1 || (counts.size() != 1 && counts.size() != length)) {
            throw new IllegalArgumentException("The counts must be " + length + " integers or one, not "
                    + counts.dtype() + " of shape " + Axes.shapesOf(counts));
        }
        try (Temporaries temps = Temporaries.on(this, counts)) {
            NDArray each = temps.borrow(counts, DType.INT64).broadcastTo(length);
            NDArray ends = each.cumulativeSum(0);
            // A sum that overflows passes through negative numbers.
            if (each.minimum(ends).less(0).any().toBoolean()) {
                throw new IllegalArgumentException("A count is negative, or their sum is beyond 2^63");
            }
            NDArray sources = ends.searchsorted(temps.scope().arange(each.sum().toLong()), Side.RIGHT);
            return temps.keep(Selection.of(temps, this, Axes.index(axis, ndim()), List.of(sources))
                    .read(null));
        }
    }

    @Override
    default NDArray tril(long offset) {
        return triangle(offset, Binary.LESS_EQUAL);
    }

    @Override
    default NDArray triu(long offset) {
        return triangle(offset, Binary.GREATER_EQUAL);
    }

    @Override
    default NDArray emptyLike() {
        return scope().empty(dtype(), shape());
    }

    @Override
    default NDArray zerosLike() {
        return fullLike(0);
    }

    @Override
    default NDArray onesLike() {
        return fullLike(1);
    }

    @Override
    default NDArray fullLike(double value) {
        return scope().full(dtype(), shape(), value);
    }

    @Override
    default NDArray fullLike(long value) {
        return scope().full(dtype(), shape(), value);
    }

    private NDArray triangle(long offset, Binary keeps) {
        GraphArray own = GraphArray.of(this);
        try (GraphArray diagonal =
                own.scope().positions(Views.diagonals(Matrices.rows(this), Matrices.columns(this)))) {
            return own.apply(
                    nodes -> Node.apply(
                            Op.WHERE,
                            keeps.of(nodes[1], Node.integer(DType.INT64, offset)),
                            nodes[0],
                            Node.number(dtype(), 0)),
                    diagonal);
        }
    }

    private static NDArray border(NDArray array, int axis, long width, double value) {
        return array.scope().full(array.dtype(), Axes.spliced(array.shape(), axis, axis + 1, width), value);
    }

    /** A gather, whose index is each place less the shift, wrapped around. */
    private static NDArray rolled(GraphArray array, int axis, long shift) {
        long length = array.layout().length(axis);
        if (array.size() == 0 || Math.floorMod(shift, length) == 0) {
            return array;
        }
        Layout whole = Layout.of(array.shape());
        Layout positions = new Layout(
                Axes.extended(whole.shape(), length),
                Axes.extended(Axes.spliced(whole.strides(), axis, axis + 1, 0), whole.stride(axis)),
                0);
        Layout along = new Layout(
                whole.shape(), Axes.spliced(new long[whole.rank()], axis, axis + 1, 1), -Math.floorMod(shift, length));
        try (GraphArray places = array.scope().positions(along)) {
            return array.apply(
                    nodes -> {
                        DType type = Layout.indexTypeFor(length);
                        Node place = nodes[1].as(type);
                        return nodes[0].gather(
                                positions,
                                Node.apply(
                                        Op.WHERE,
                                        Node.apply(Op.LESS, place, Node.integer(type, 0)),
                                        Node.apply(Op.ADD, place, Node.integer(type, length)),
                                        place));
                    },
                    places);
        }
    }

    /** Broadcasts along a new axis, before or after the given one, and merges the two. */
    private static NDArray repeated(NDArray array, int axis, long count, int after) {
        int at = Axes.index(axis, array.ndim());
        long[] shape = array.shape();
        long merged = Layout.of(shape[at], count).size();
        return array.expandDims(at + after)
                .broadcastTo(Axes.spliced(shape, at + after, at + after, count))
                .reshape(Axes.spliced(shape, at, at + 1, merged));
    }

    private static NDArray apartFrom(NDArray original, NDArray result) {
        return BackendArray.of(original).mayOverlap(result) ? result.copy() : result;
    }
}
