package io.warpbay.javakernel;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.kernel.Routine;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.device.GridQueue;
import io.warpbay.internal.device.Lease;
import io.warpbay.internal.device.WorkQueue;
import io.warpbay.internal.memory.View;
import io.warpbay.internal.memory.Workspace;
import io.warpbay.javakernel.translate.PrintSite;
import io.warpbay.kernel.Grid;
import java.nio.LongBuffer;
import java.util.List;

/** Waits for a kernel that prints on a GPU, and prints what its threads have noted. */
record PrintedText(List<PrintSite> sites) {
    /** As in {@code java.cuh}. */
    private static final int ROOM = 1 << 17;

    /** Takes the kernel's words, of which it fills in the last. */
    void launch(Routine routine, Grid grid, Lease lease, long[] words) {
        WorkQueue queue = lease.queue();
        GridQueue gpu = (GridQueue) queue;
        LongBuffer noted = LongBuffer.allocate(ROOM);
        try (Workspace.Piece piece =
                lease.workspace().take((long) ROOM * Long.BYTES, () -> queue.allocate(DType.INT64, ROOM))) {
            View view = new View(piece.memory(), DType.INT64, Layout.of(ROOM));
            queue.clear(view);
            words[words.length - 1] = gpu.address(view);
            gpu.launch(routine, grid, lease, words);
            queue.download(view, noted);
        }
        System.out.print(textOf(noted.clear()));
    }

    private String textOf(LongBuffer noted) {
        StringBuilder text = new StringBuilder();
        long asked = noted.get();
        while (noted.hasRemaining() && noted.get(noted.position()) != 0) {
            text.append(sites.get((int) noted.get() - 1).textOf(noted));
        }
        return asked < ROOM
                ? text.toString()
                : text + "[The kernel printed more than the " + ROOM
                        + " values that a GPU keeps; print from fewer threads.]" + System.lineSeparator();
    }
}
