package io.warpbay.cudnn;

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

    /** Returns the shape of the result, for images whose channels come first. */
    long[] positions(long[] images, long channels) {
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
