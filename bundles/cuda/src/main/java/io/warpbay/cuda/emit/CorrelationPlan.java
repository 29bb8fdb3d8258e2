package io.warpbay.cuda.emit;

import io.warpbay.cuda.driver.Words;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.device.FilterQueue;
import io.warpbay.internal.device.Workers;
import io.warpbay.internal.memory.View;
import io.warpbay.internal.program.Program;
import java.util.List;

/** How {@code correlate.cu} cuts the result into tiles. */
public final class CorrelationPlan {
    /** The results that one thread computes, as in the kernel. */
    private static final int EACH = 8;

    private static final int TILE_SIZE = Operands.THREADS * EACH;
    private static final int NARROWEST_TILE = 64;

    /** Up to this width a tile has enough rows to share those of the image that a filter reaches beyond it. */
    private static final int WIDEST_TILE_OF_IMAGES = 256;

    private CorrelationPlan() {}

    /** Plans {@link FilterQueue#correlate}. */
    public static Launch of(View images, View filter, FilterQueue.Border border, View output) {
        Layout taps = filter.layout();
        Layout result = output.layout();
        int widest = taps.length(0) == 1 ? TILE_SIZE : WIDEST_TILE_OF_IMAGES;
        int tileColumns = Math.max(NARROWEST_TILE, Operands.powerOfTwoFor(Math.min(widest, result.length(2))));
        long down = Workers.pieces(result.length(1), TILE_SIZE / tileColumns);
        long across = Workers.pieces(result.length(2), tileColumns);

        Program reading = Program.reading(images);
        Words arguments = new Operands(List.of(images, filter, output)).arguments(reading);
        arguments.add(images.layout().length(1)).add(images.layout().length(2));
        arguments.add(taps.length(0)).add(taps.length(1));
        arguments.add(result.length(1)).add(result.length(2));
        arguments.add(border.above()).add(border.left());
        arguments.add(down).add(across);
        return new Launch(
                new KernelSpec(
                        KernelSpec.Template.CORRELATE,
                        reading.steps(),
                        new KernelSpec.Shape(3, 0, 1, false, 1, 1, true),
                        2 * tileColumns + (border.isLeftOut() ? 1 : 0)),
                result.length(0) * down * across,
                arguments);
    }
}
