package io.warpbay.engine.ops.signal;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.SignalFunctions;
import io.warpbay.engine.scope.Primitives;
import io.warpbay.internal.device.FilterQueue;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Types;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A convolution or correlation of the last axes, as a sum over sliding windows. The compiler makes a stencil of a short
 * filter and a reduction of a long one, and stores no product. A device's own kernel for filters is faster still.
 */
record Filtering(int rank, SignalFunctions.Mode mode, boolean correlates) {
    /** Takes temporaries of one type. */
    NDArray apply(NDArray signal, NDArray filter) {
        if (filter.ndim() != rank
                || signal.ndim() < rank
                || filter.size() == 0
                || IntStream.range(-rank, 0).anyMatch(axis -> Axes.length(signal, axis) == 0)) {
            throw new IllegalArgumentException("A filter in " + rank
                    + " dimensions needs that many axes, and a signal at least as many, none of them empty; but the shapes are "
                    + Axes.shapesOf(signal, filter));
        }
        DType type = signal.dtype();
        DType wide = Types.isInexact(type) ? Types.precise(type) : type;
        NDArray x = Types.converted(signal.eval(), wide);
        NDArray taps = (correlates ? (type.isComplex() ? filter.conj() : filter) : filter.flip())
                .astype(wide)
                .eval();
        return Types.converted(rank == 1 ? alongRows(x, taps) : overImages(x, taps), type)
                .eval();
    }

    /** Only the two ends reach beyond the signal, so the middle needs no padding. */
    private NDArray alongRows(NDArray x, NDArray taps) {
        long length = Axes.length(x, -1);
        long shorter = Math.min(length, taps.size());
        boolean exchanged = length < taps.size();
        // Exchanging the two of a correlation reverses its result.
        NDArray longer = exchanged ? taps : x;
        NDArray weights = exchanged ? x : taps;
        long before = switch (mode) {
            case FULL -> shorter - 1;
            case SAME -> exchanged && !correlates ? (shorter - 1) / 2 : shorter / 2;
            case VALID -> 0;
        };
        long after = mode == SignalFunctions.Mode.SAME ? shorter - 1 - before : before;
        long count = length + before + after - shorter + 1;
        if (!exchanged && suitsKernel(x, taps, count)) {
            return Primitives.correlate(
                            x.reshape(1, -1, length),
                            taps.expandDims(0),
                            new FilterQueue.Border(0, before, true),
                            x.size() / length,
                            count)
                    .reshape(Axes.extended(Axes.leading(x, 1), count));
        }
        NDArray windows = longer.slidingWindowView(shorter, -1);
        NDArray result = x.scope()
                .concat(
                        -1,
                        end(Axes.cut(longer, -1, Index.to(shorter - 1)), weights, before, 0),
                        sumOver(windows.multiply(weights.expandDims(-2))),
                        end(
                                Axes.cut(longer, -1, Index.from(Axes.length(longer, -1) - shorter + 1)),
                                weights,
                                0,
                                after));
        return exchanged ? result.flip(-1) : result;
    }

    /** What lies outside is left out, since a zero times an infinite weight would be NaN. */
    private NDArray end(NDArray part, NDArray weights, long before, long after) {
        long count = before + after;
        long width = Axes.length(weights, -1);
        NDArray repeated = weights.expandDims(-2);
        if (count == 0) {
            return sumOver(part.scope()
                    .zeros(part.dtype(), Axes.extended(Axes.leading(part, 1), 0, width))
                    .multiply(repeated));
        }
        long[] none = new long[part.ndim() - 1];
        NDArray padded = part.pad(Axes.extended(none, before), Axes.extended(none, after), 0)
                .eval();
        NDArray places = part.scope().arange(-before, width - 1 + after, 1);
        NDArray inside =
                places.greaterEqual(0).logicalAnd(places.less(width - 1)).eval().slidingWindowView(width, 0);
        return sumOver(inside.where(
                padded.slidingWindowView(width, -1).multiply(repeated),
                part.scope().zeros(part.dtype())));
    }

    private NDArray overImages(NDArray x, NDArray taps) {
        long[] size = Arrays.copyOfRange(x.shape(), x.ndim() - 2, x.ndim());
        long[] window = taps.shape();
        int[] axes = {-2, -1};
        if (mode == SignalFunctions.Mode.VALID && (size[0] < window[0] || size[1] < window[1])) {
            if (size[0] > window[0] || size[1] > window[1]) {
                throw new IllegalArgumentException("Neither of the shapes " + Axes.shapesOf(x, taps)
                        + " lies within the other, so no position is valid");
            }
            return sumOver(taps.slidingWindowView(size, axes)
                            .multiply(x.expandDims(-3).expandDims(-3)))
                    .flip(axes);
        }
        long[] before = new long[x.ndim()];
        long[] after = new long[x.ndim()];
        long[] counts = new long[2];
        for (int i = 0; i < 2 && mode != SignalFunctions.Mode.VALID; i++) {
            int axis = x.ndim() - 2 + i;
            long reach = window[i] - 1;
            before[axis] = mode == SignalFunctions.Mode.FULL ? reach : correlates ? reach / 2 : reach - reach / 2;
            after[axis] = mode == SignalFunctions.Mode.FULL ? reach : reach - before[axis];
        }
        Arrays.setAll(counts, i -> size[i] + before[x.ndim() - 2 + i] + after[x.ndim() - 2 + i] - window[i] + 1);
        if (suitsKernel(x, taps, counts[0] * counts[1])) {
            return Primitives.correlate(
                            x.reshape(-1, size[0], size[1]),
                            taps,
                            new FilterQueue.Border(before[x.ndim() - 2], before[x.ndim() - 1], false),
                            counts[0],
                            counts[1])
                    .reshape(Axes.extended(Axes.leading(x, 2), counts));
        }
        return sumOver(x.pad(before, after, 0).slidingWindowView(window, axes).multiply(taps));
    }

    /** The kernel's threads share out the results of a signal, so a few long sums are better off as reductions. */
    private static boolean suitsKernel(NDArray x, NDArray taps, long results) {
        return x.size() > 0 && results >= taps.size() && Primitives.correlates(x);
    }

    /** With the window's axes first, neighbouring results read neighbouring elements. */
    private NDArray sumOver(NDArray products) {
        int[] first = IntStream.range(0, rank).toArray();
        return products.moveaxis(IntStream.range(-rank, 0).toArray(), first).sum(first);
    }
}
