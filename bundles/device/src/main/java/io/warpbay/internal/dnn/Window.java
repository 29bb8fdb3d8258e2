package io.warpbay.internal.dnn;

import io.warpbay.array.Index;
import io.warpbay.dnn.Pooling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** How a window moves, with one number for each spatial axis. */
public record Window(List<Long> size, List<Long> stride, List<Long> padding, List<Long> dilation) {
    static Window of(
            List<? extends Number> size,
            List<Integer> stride,
            List<Integer> padding,
            List<Integer> dilation,
            int axes) {
        return new Window(
                each("window", size, axes),
                each("stride", stride, axes),
                each("padding", padding, axes),
                each("dilation", dilation, axes));
    }

    /** Returns the window of a pooling over so many spatial axes. */
    public static Window of(Pooling pooling, int axes) {
        Window window = of(pooling.window(), pooling.stride(), pooling.padding(), List.of(1), axes);
        if (IntStream.range(0, axes).anyMatch(axis -> 2 * window.padding.get(axis) > window.size.get(axis))) {
            throw new IllegalArgumentException(
                    "The padding " + window.padding + " is more than half of the window " + window.size);
        }
        return window;
    }

    /** Returns the shape of the result, for images whose channels come first. */
    public long[] positions(long[] images, long channels) {
        long[] shape = images.clone();
        shape[1] = channels;
        for (int axis = 0; axis < size.size(); axis++) {
            long slack = images[axis + 2] + 2 * padding.get(axis) - dilation.get(axis) * (size.get(axis) - 1) - 1;
            if (slack < 0 || size.get(axis) == 0 || images[axis + 2] == 0) {
                throw new IllegalArgumentException("The " + this + " does not fit into images of the size "
                        + Arrays.toString(Arrays.copyOfRange(images, 2, images.length)));
            }
            shape[axis + 2] = slack / stride.get(axis) + 1;
        }
        return shape;
    }

    /** Returns the shape of such images with their padding. */
    public long[] padded(long[] images) {
        return IntStream.range(0, images.length)
                .mapToLong(axis -> images[axis] + (axis < 2 ? 0 : 2 * padding.get(axis - 2)))
                .toArray();
    }

    /** Returns where images lie within their padding. */
    public Index[] interior(long[] images) {
        return IntStream.range(0, images.length)
                .mapToObj(axis -> axis < 2
                        ? Index.all()
                        : Index.range(padding.get(axis - 2), padding.get(axis - 2) + images[axis]))
                .toArray(Index[]::new);
    }

    /** Returns, for each place in the window, the part of the padded images that it sees at all positions. */
    public List<Index[]> taps(long[] positions) {
        List<Index[]> taps = new ArrayList<>();
        for (long place = 0; place < size.stream().reduce(1L, Math::multiplyExact); place++) {
            Index[] tap = new Index[positions.length];
            Arrays.fill(tap, Index.all());
            long rest = place;
            for (int axis = size.size() - 1; axis >= 0; axis--) {
                long first = rest % size.get(axis) * dilation.get(axis);
                tap[axis + 2] = Index.range(first, first + (positions[axis + 2] - 1) * stride.get(axis) + 1)
                        .by(stride.get(axis));
                rest /= size.get(axis);
            }
            taps.add(tap);
        }
        return taps;
    }

    private static List<Long> each(String name, List<? extends Number> values, int axes) {
        if (values.size() != 1 && values.size() != axes) {
            throw new IllegalArgumentException("The " + name + " needs one number, or one for each of the " + axes
                    + " spatial axes, but is " + values);
        }
        return IntStream.range(0, axes)
                .mapToObj(axis -> values.get(axis % values.size()).longValue())
                .toList();
    }
}
