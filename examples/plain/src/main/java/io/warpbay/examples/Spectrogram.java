package io.warpbay.examples;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.embed.Warpbay;
import java.util.Arrays;
import java.util.Random;

/** The power of a signal by time and frequency. */
public final class Spectrogram {
    private Spectrogram() {}

    /** Prints how the pitch of a rising tone in noise is followed. */
    public static void main(String[] args) {
        int rate = 8192;
        int length = 256;
        try (Warpbay warpbay = Warpbay.start();
                Scope scope = warpbay.service(ArrayService.class).openScope()) {
            NDArray seconds = scope.arange(rate).divide(rate);
            NDArray tone = seconds.square().multiply(2 * Math.PI * 1600).sin();
            NDArray power = decibels(
                    tone.add(scope.normal(new Random(1), DType.FLOAT64, rate).multiply(0.1)), length, rate / 8);
            System.out.println(
                    Arrays.toString(power.argmax(1).multiply(rate / length).toLongArray()) + " Hz");
        }
    }

    /** Returns a row for each frame of so many samples, which begin {@code hop} apart. */
    public static NDArray decibels(NDArray signal, int length, int hop) {
        Scope scope = signal.scope();
        return scope.compute(() -> {
            NDArray window = scope.hanning(length + 1).slice(Index.to(length));
            NDArray frames =
                    signal.slidingWindowView(length, 0).slice(Index.all().by(hop));
            return frames.multiply(window)
                    .rfft()
                    .abs()
                    .divide(window.sum())
                    .log10()
                    .multiply(20);
        });
    }
}
