package io.warpbay.dnn;

import static java.util.Objects.requireNonNull;

import java.util.List;

/**
 * How a filter moves over an image. Each list has one number for each spatial axis, or one for them all. Start from
 * {@link #DEFAULT}.
 *
 * @param channels where the channels are
 * @param stride the distance between the filter's positions
 * @param padding the zeros on each side
 * @param dilation the distance between the filter's taps
 * @param groups the number of parts that the channels are split into, each with filters of its own
 */
public record Convolution(
        Channels channels, List<Integer> stride, List<Integer> padding, List<Integer> dilation, int groups) {
    /** Channels first, steps of one, no padding, and one group. */
    public static final Convolution DEFAULT = new Convolution(Channels.FIRST, List.of(1), List.of(0), List.of(1), 1);

    /** Refuses numbers that no convolution has. */
    public Convolution {
        requireNonNull(channels);
        stride = Steps.checked("stride", stride, 1);
        padding = Steps.checked("padding", padding, 0);
        dilation = Steps.checked("dilation", dilation, 1);
        if (groups < 1) {
            throw new IllegalArgumentException("A convolution has at least 1 group, not " + groups);
        }
    }

    /** Returns this with the channels elsewhere. */
    public Convolution withChannels(Channels value) {
        return new Convolution(value, stride, padding, dilation, groups);
    }

    /** Returns this with another stride. */
    public Convolution withStride(int... values) {
        return new Convolution(channels, Steps.of(values), padding, dilation, groups);
    }

    /** Returns this with another padding. */
    public Convolution withPadding(int... values) {
        return new Convolution(channels, stride, Steps.of(values), dilation, groups);
    }

    /** Returns this with another dilation. */
    public Convolution withDilation(int... values) {
        return new Convolution(channels, stride, padding, Steps.of(values), groups);
    }

    /** Returns this with another number of groups. */
    public Convolution withGroups(int value) {
        return new Convolution(channels, stride, padding, dilation, value);
    }
}
