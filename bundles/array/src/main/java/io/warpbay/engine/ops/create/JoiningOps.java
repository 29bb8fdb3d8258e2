package io.warpbay.engine.ops.create;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.engine.fault.Taint;
import io.warpbay.engine.scope.ArrayScope;
import io.warpbay.engine.scope.FaultChecks;
import io.warpbay.engine.scope.GraphArray;
import io.warpbay.engine.storage.Handle;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Temporaries;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The functions of a scope that take any number of arrays. */
public interface JoiningOps extends Scope {
    /** More pieces would gain nothing from sharing kernels. */
    int MOST_DEFERRED_PIECES = 16;

    /** Returns the most recently opened of this scope and the arrays', which must be on its device. */
    Scope newestWith(NDArray... arrays);

    @Override
    default NDArray concat(int axis, NDArray... arrays) {
        if (arrays.length == 0) {
            throw new IllegalArgumentException("There must be at least one array to join");
        }
        int at = Axes.index(axis, arrays[0].ndim());
        long[] others = Axes.spliced(arrays[0].shape(), at, at + 1);
        long total = 0;
        for (NDArray array : arrays) {
            if (array.ndim() != arrays[0].ndim() || !Arrays.equals(others, Axes.spliced(array.shape(), at, at + 1))) {
                throw new IllegalArgumentException("The shapes " + Axes.shapesOf(arrays[0], array)
                        + " cannot be joined along axis " + axis + ": they must be equal on all others");
            }
            total = Math.addExact(total, Axes.length(array, at));
        }
        DType type = commonType(arrays);
        Layout shape = Layout.of(Axes.spliced(others, at, at, total));
        ArrayScope owner = (ArrayScope) newestWith(arrays);
        if (shape.size() > 0 && canDefer(owner, arrays)) {
            Handle[] pieces = Stream.of(arrays)
                    .filter(array -> array.size() > 0)
                    .map(array -> GraphArray.of(array).handle())
                    .toArray(Handle[]::new);
            return owner.defer(
                    shape,
                    nodes -> Node.concat(
                            at, Stream.of(nodes).map(node -> node.as(type)).toArray(Node[]::new)),
                    pieces);
        }
        try (Temporaries temps = Temporaries.in(owner)) {
            NDArray joined = temps.scratch(type, shape.shape());
            long start = 0;
            for (NDArray array : arrays) {
                long end = start + Axes.length(array, at);
                Axes.cut(joined, at, Index.range(start, end)).assign(array);
                start = end;
            }
            return temps.keep(joined);
        }
    }

    @Override
    default NDArray stack(int axis, NDArray... arrays) {
        try (Temporaries temps = Temporaries.in(newestWith(arrays))) {
            return temps.keep(concat(
                    axis,
                    Stream.of(arrays)
                            .map(array -> temps.borrow(array).expandDims(axis))
                            .toArray(NDArray[]::new)));
        }
    }

    @Override
    default List<NDArray> broadcastArrays(NDArray... arrays) {
        Layout common = Stream.of(arrays).map(array -> Layout.of(array.shape())).reduce(Layout.of(), Layout::broadcast);
        Scope owner = newestWith(arrays);
        return Stream.of(arrays)
                .map(array -> array.broadcastTo(common.shape()).moveTo(owner))
                .toList();
    }

    @Override
    default List<NDArray> meshgrid(boolean cartesian, NDArray... vectors) {
        Scope owner = newestWith(vectors);
        try (Temporaries temps = Temporaries.in(owner)) {
            NDArray[] lines = new NDArray[vectors.length];
            for (int i = 0; i < lines.length; i++) {
                if (vectors[i].ndim() != 1) {
                    throw new IllegalArgumentException(
                            "A grid is spanned by vectors, not the shapes " + Axes.shapesOf(vectors));
                }
                long[] shape = LongStream.generate(() -> 1).limit(lines.length).toArray();
                shape[cartesian && lines.length > 1 && i < 2 ? 1 - i : i] = vectors[i].size();
                lines[i] = temps.borrow(vectors[i]).reshape(shape);
            }
            return broadcastArrays(lines).stream()
                    .map(grid -> grid.moveTo(owner))
                    .toList();
        }
    }

    /** A deferred value is invalid as a whole, so pieces that may be, now or in a replay, are stored one by one. */
    private static boolean canDefer(ArrayScope owner, NDArray[] pieces) {
        return pieces.length <= MOST_DEFERRED_PIECES
                && owner.owner().pass() == null
                && Stream.of(pieces)
                        .allMatch(piece -> FaultChecks.taintOf(
                                        owner.graph(), GraphArray.of(piece).handle())
                                == Taint.NONE);
    }

    private static DType commonType(NDArray[] arrays) {
        return Stream.of(arrays).map(NDArray::dtype).reduce(DType.BOOL, DType::resultType);
    }
}
