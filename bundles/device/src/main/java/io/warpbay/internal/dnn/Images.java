package io.warpbay.internal.dnn;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.NDArray;
import io.warpbay.dnn.Channels;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Temporaries;
import io.warpbay.internal.math.Types;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The axes of images, which are always computed with the channels second. */
public record Images(Channels channels, int rank) {
    public static Images of(Channels channels, long[] shape) {
        if (shape.length != 4 && shape.length != 5) {
            throw new IllegalArgumentException(
                    "Images have a batch axis, channels, and two or three spatial axes, but the shape is "
                            + Arrays.toString(shape) + "; add axes of length one");
        }
        return new Images(requireNonNull(channels), shape.length);
    }

    /** Returns the order of axes that has the channels second. */
    public int[] order() {
        return channels == Channels.FIRST
                ? IntStream.range(0, rank).toArray()
                : Axes.inverse(Axes.lastAre(new int[] {1}, rank));
    }

    public long[] toChannelsFirst(long[] shape) {
        if (shape.length != rank) {
            throw new IllegalArgumentException(
                    "The shape " + Arrays.toString(shape) + " needs " + rank + " axes, as the images have");
        }
        return Layout.of(shape).select(order()).shape();
    }

    public long[] fromChannelsFirst(long[] shape) {
        return Layout.of(shape).select(Axes.inverse(order())).shape();
    }

    public static void checkShape(String name, NDArray array, long... shape) {
        if (!Arrays.equals(array.shape(), shape)) {
            throw new IllegalArgumentException(
                    name + " must have the shape " + Arrays.toString(shape) + ", not " + Axes.shapesOf(array));
        }
    }

    /** Returns a temporary of the images' precise type from a value for each channel, shaped to broadcast with them. */
    public NDArray perChannel(Temporaries temps, String name, NDArray values, NDArray x) {
        long count = toChannelsFirst(x.shape())[1];
        checkShape(name, values, count);
        return temps.borrow(values, Types.precise(x.dtype()))
                .reshape(fromChannelsFirst(IntStream.range(0, rank)
                        .mapToLong(axis -> axis == 1 ? count : 1)
                        .toArray()));
    }
}
