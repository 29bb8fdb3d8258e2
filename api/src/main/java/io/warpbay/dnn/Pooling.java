package io.warpbay.dnn;

import static java.util.Objects.requireNonNull;

import java.util.List;

/**
 * How windows of an image become one value each. Each list has one number for each spatial axis, or one for them all.
 *
 * @param kind what is taken of a window
 * @param channels where the channels are
 * @param window the window's size
 * @param stride the distance between its positions
 * @param padding what is added on each side, at most half a window
 */
public record Pooling(Kind kind, Channels channels, List<Integer> window, List<Integer> stride, List<Integer> padding) {
    /** Refuses numbers that no pooling has. */
    public Pooling {
        requireNonNull(kind);
        requireNonNull(channels);
        window = Steps.checked("window", window, 1);
        stride = Steps.checked("stride", stride, 1);
        padding = Steps.checked("padding", padding, 0);
    }

    /** Returns the pooling of windows that lie side by side, with the channels first. */
    public static Pooling of(Kind kind, int... window) {
        return new Pooling(kind, Channels.FIRST, Steps.of(window), Steps.of(window), List.of(0));
    }

    /** Returns this with the channels elsewhere. */
    public Pooling withChannels(Channels value) {
        return new Pooling(kind, value, window, stride, padding);
    }

    /** Returns this with another stride. */
    public Pooling withStride(int... values) {
        return new Pooling(kind, channels, window, Steps.of(values), padding);
    }

    /** Returns this with another padding. */
    public Pooling withPadding(int... values) {
        return new Pooling(kind, channels, window, stride, Steps.of(values));
    }

    /** What is taken of a window. */
    public enum Kind {
        /** The greatest value, which is never padding. */
        MAX,
        /** The mean, in which padding counts as zeros. */
        AVERAGE
    }
}
