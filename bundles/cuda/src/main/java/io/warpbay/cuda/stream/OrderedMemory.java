package io.warpbay.cuda.stream;

import io.warpbay.internal.backend.Memory;
import io.warpbay.internal.backend.View;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Memory that knows who last wrote it, and who has read it since. The array graph sees to it that nobody enqueues a
 * write while another thread enqueues any use.
 */
public abstract class OrderedMemory implements Memory {
    private final long address;
    private @Nullable Point write;
    /** At most one for each stream. */
    private final List<Point> reads = new ArrayList<>(2);

    /** Takes memory at a device address, which may be used from {@code allocated} on. */
    protected OrderedMemory(long address, @Nullable Point allocated) {
        this.address = address;
        this.write = allocated;
    }

    /** Returns the device address of a view's first element; for a view of no memory, its position. */
    public static long addressOf(View view) {
        return view.memory() instanceof OrderedMemory memory
                ? memory.address + view.layout().offset() * view.type().bytes()
                : view.layout().offset();
    }

    /** Returns the device address. */
    public final long address() {
        return address;
    }

    /** Returns the last write and the reads since. */
    public final synchronized List<Point> uses() {
        List<Point> uses = new ArrayList<>(reads);
        if (write != null) {
            uses.add(write);
        }
        return uses;
    }

    /** Returns the stream that last wrote this memory, unless another may still be reading it. */
    public final synchronized @Nullable GpuStream soleUser() {
        if (write == null) {
            return null;
        }
        for (Point read : reads) {
            if (read.stream() != write.stream() && !read.isKnownReached()) {
                return null;
            }
        }
        return write.stream();
    }

    final synchronized @Nullable Point lastWrite() {
        return write;
    }

    final synchronized void readAt(Point point) {
        for (int i = 0; i < reads.size(); i++) {
            if (reads.get(i).stream() == point.stream()) {
                reads.set(i, point);
                return;
            }
        }
        reads.add(point);
    }

    final synchronized void writtenAt(Point point) {
        write = point;
        reads.clear();
    }
}
