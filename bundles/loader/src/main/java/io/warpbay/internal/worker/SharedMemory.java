package io.warpbay.internal.worker;

import io.warpbay.WarpbayException;
import io.warpbay.internal.host.CacheFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Host memory that this process holds, and that any worker can map. It leaves no file, however the process ends. */
public final class SharedMemory implements AutoCloseable {
    private final Libc libc;
    private final int descriptor;
    private final long bytes;

    /** Creates zeroed memory, which takes none of the machine's until it is touched. */
    public SharedMemory(Libc libc, long bytes) {
        this.libc = libc;
        this.bytes = bytes;
        descriptor = libc.createMemory(bytes);
    }

    /** Returns its descriptor. */
    public int descriptor() {
        return descriptor;
    }

    /** Returns a new mapping, which lasts until the collector has found it. */
    public ByteBuffer map() {
        return map(descriptor, bytes);
    }

    /** Frees the pages now. Mappings stay valid, and hold zeros. */
    public void discard() {
        libc.discard(descriptor, bytes);
    }

    /** Leaves the pages to the mappings. */
    @Override
    public void close() {
        libc.close(descriptor);
    }

    static ByteBuffer map(int descriptor, long bytes) {
        // A pending interrupt would close the channel.
        boolean interrupted = Thread.interrupted();
        try (FileChannel file = FileChannel.open(
                Path.of("/proc/self/fd/" + descriptor), StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            return file.map(FileChannel.MapMode.READ_WRITE, 0, bytes);
        } catch (IOException e) {
            throw new WarpbayException(
                    "Memory for the worker process cannot be mapped: " + CacheFiles.reason(e) + ". It needs /proc.", e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
