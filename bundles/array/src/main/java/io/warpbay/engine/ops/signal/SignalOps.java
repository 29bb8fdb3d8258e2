package io.warpbay.engine.ops.signal;

import io.warpbay.array.NDArray;
import io.warpbay.array.SignalFunctions;
import io.warpbay.engine.scope.ArrayCore;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.math.Axes;
import java.util.Arrays;

/** Implements {@link SignalFunctions}. */
public interface SignalOps extends ArrayCore {
    @Override
    default NDArray slidingWindowView(long length, int axis) {
        return slidingWindowView(new long[] {length}, new int[] {axis});
    }

    @Override
    default NDArray slidingWindowView(long[] lengths, int[] axes) {
        if (lengths.length != axes.length) {
            throw new IllegalArgumentException("Each of the axes " + Arrays.toString(axes)
                    + " needs one length, but there are " + Arrays.toString(lengths));
        }
        long[] counts = shape();
        long[] steps = new long[axes.length];
        for (int i = 0; i < axes.length; i++) {
            int axis = Axes.index(axes[i], ndim());
            if (lengths[i] < 0 || lengths[i] > counts[axis]) {
                throw new IllegalArgumentException("No window of the length " + lengths[i] + " fits into axis "
                        + axes[i] + " of the shape " + layout());
            }
            counts[axis] -= lengths[i] - 1;
            steps[i] = layout().stride(axis);
        }
        return view(new Layout(
                Layout.of(Axes.extended(counts, lengths)).shape(),
                Axes.extended(layout().strides(), steps),
                layout().offset()));
    }

    @Override
    default NDArray convolve(NDArray filter) {
        return convolve(filter, Mode.FULL);
    }

    @Override
    default NDArray convolve(NDArray filter, Mode mode) {
        return derive(filter, (signal, taps) -> new Filtering(1, mode, false).apply(signal, taps));
    }

    @Override
    default NDArray correlate(NDArray filter) {
        return correlate(filter, Mode.VALID);
    }

    @Override
    default NDArray correlate(NDArray filter, Mode mode) {
        return derive(filter, (signal, taps) -> new Filtering(1, mode, true).apply(signal, taps));
    }

    @Override
    default NDArray convolve2d(NDArray filter) {
        return convolve2d(filter, Mode.FULL);
    }

    @Override
    default NDArray convolve2d(NDArray filter, Mode mode) {
        return derive(filter, (signal, taps) -> new Filtering(2, mode, false).apply(signal, taps));
    }

    @Override
    default NDArray correlate2d(NDArray filter) {
        return correlate2d(filter, Mode.FULL);
    }

    @Override
    default NDArray correlate2d(NDArray filter, Mode mode) {
        return derive(filter, (signal, taps) -> new Filtering(2, mode, true).apply(signal, taps));
    }
}
