package io.warpbay.internal.dnn;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.dnn.Convolution;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.math.Temporaries;
import io.warpbay.internal.math.Types;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.LongStream;

/** The checked shapes of one convolution, with the channels where its caller has them. */
public final class ConvolutionShapes {
    public final Images images;
    public final Window window;
    private final long[][] shapes;

    /** Takes the shapes of the images and the weights. */
    public ConvolutionShapes(Convolution convolution, long[] x, long[] weights) {
        images = Images.of(convolution.channels(), x);
        long[] input = images.toChannelsFirst(x);
        long[] filters = images.toChannelsFirst(weights);
        if (filters[1] * convolution.groups() != input[1] || filters[0] % convolution.groups() != 0) {
            throw new IllegalArgumentException("With " + convolution.groups() + " groups and the channels "
                    + convolution.channels() + ", weights of the shape " + Arrays.toString(weights)
                    + " do not fit images of the shape " + Arrays.toString(x)
                    + ": each group needs as many filters, and each filter a group's channels");
        }
        window = Window.of(
                LongStream.of(filters).skip(2).boxed().toList(),
                convolution.stride(),
                convolution.padding(),
                convolution.dilation(),
                x.length - 2);
        shapes = new long[][] {x.clone(), weights.clone(), images.fromChannelsFirst(window.positions(input, filters[0]))
        };
    }

    /** Returns the shape of one of the three arrays. */
    public long[] of(Role role) {
        return shapes[role == Role.IMAGES ? 0 : role == Role.WEIGHTS ? 1 : 2].clone();
    }

    /**
     * Checks the other two arrays, and has a job on temporaries compute one of them unless there is nothing to add up.
     */
    public NDArray compute(Role result, NDArray first, NDArray second, Function<Temporaries, NDArray> job) {
        DType type = Types.commonReal("A convolution", first, second);
        if (result != Role.RESULT) {
            Images.checkShape("dy", second, of(Role.RESULT));
        }
        try (Temporaries temps = Temporaries.on(first, second)) {
            boolean isEmpty = first.size() == 0
                    || second.size() == 0
                    || Layout.of(of(result)).size() == 0;
            return temps.keep(isEmpty ? temps.scope().zeros(type, of(result)) : job.apply(temps));
        }
    }

    /** The arrays of a convolution, or their gradients. */
    public enum Role {
        IMAGES,
        WEIGHTS,
        RESULT
    }
}
