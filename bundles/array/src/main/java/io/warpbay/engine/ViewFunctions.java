package io.warpbay.engine;

import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.internal.backend.BackendArray;
import io.warpbay.internal.backend.Layout;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Matrices;
import java.util.stream.IntStream;

/** The API's functions that give the same memory another layout. */
interface ViewFunctions extends BackendArray {
    NDArray view(Layout layout);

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
}
