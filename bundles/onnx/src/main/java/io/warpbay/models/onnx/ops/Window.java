package io.warpbay.models.onnx.ops;

import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.models.onnx.call.Axes;
import io.warpbay.models.onnx.call.Call;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** How a filter or a pooling's window moves over the axes after the batch and the channels. */
final class Window {
    final long[] size;
    final long[] strides;
    final long[] dilations;
    final long[] before;
    final long[] after;

    /** Takes the padding as it is given. */
    Window(Call call, long[] size) {
        this.size = size;
        strides = call.longs("strides", size.length, 1);
        dilations = call.longs("dilations", size.length, 1);
        long[] pads = call.longs("pads", 2 * size.length, 0);
        before = Arrays.copyOf(pads, size.length);
        after = Arrays.copyOfRange(pads, size.length, pads.length);
    }

    /** Also works out an automatic padding. */
    static Window over(Call call, long[] size) {
        Window window = new Window(call, size);
        String automatic = call.node().text("auto_pad", "NOTSET");
        for (int axis = 0; axis < size.length && automatic.startsWith("SAME"); axis++) {
            long length = Axes.length(call.input(0), axis + 2);
            window.share(
                    axis,
                    Math.max(
                            0, (length - 1) / window.strides[axis] * window.strides[axis] + window.span(axis) - length),
                    automatic.equals("SAME_UPPER"));
        }
        return window;
    }

    /** Parts an axis's padding between its two ends. */
    void share(int axis, long total, boolean moreAfter) {
        before[axis] = moreAfter ? Math.floorDiv(total, 2) : total - Math.floorDiv(total, 2);
        after[axis] = total - before[axis];
    }

    long span(int axis) {
        return (size[axis] - 1) * dilations[axis] + 1;
    }

    /** Returns how much further the last position reaches if the number of positions is rounded up. */
    long[] overhang(NDArray x) {
        return IntStream.range(0, size.length)
                .mapToLong(axis -> {
                    long length = Axes.length(x, axis + 2) + before[axis];
                    long slack = length + after[axis] - span(axis);
                    long more = Math.floorMod(-slack, strides[axis]);
                    return slack + more < length ? more : 0;
                })
                .toArray();
    }

    static NDArray padded(NDArray x, long[] before, long[] after, double value) {
        return LongStream.of(Axes.joined(before, after)).allMatch(width -> width == 0)
                ? x
                : x.pad(Axes.joined(new long[2], before), Axes.joined(new long[2], after), value);
    }

    /** Returns a view of padded images, with an axis for each of the window's after those of its positions. */
    NDArray of(NDArray padded) {
        NDArray windows = padded;
        for (int axis = 0; axis < size.length; axis++) {
            windows = Axes.cut(
                    Axes.cut(
                            windows.slidingWindowView(span(axis), axis + 2),
                            -1,
                            Index.all().by(dilations[axis])),
                    axis + 2,
                    Index.all().by(strides[axis]));
        }
        return windows;
    }

    /** Returns those further axes. */
    int[] axes() {
        return Axes.range(2 + size.length, 2 + 2 * size.length);
    }
}
