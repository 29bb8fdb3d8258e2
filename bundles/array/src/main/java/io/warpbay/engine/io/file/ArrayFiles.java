package io.warpbay.engine.io.file;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.internal.math.HostParts;
import io.warpbay.internal.math.Temporaries;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Moves the values of arrays through a buffer of bounded size, and words the failures. */
public final class ArrayFiles {
    private ArrayFiles() {}

    /** Returns a temporary vector of the next elements in a stream. */
    public static NDArray read(Temporaries temps, InputStream in, DType type, long size, ByteOrder order)
            throws IOException {
        NDArray flat = temps.scratch(type, size);
        HostParts.forEach(
                type,
                size,
                order,
                (start, count, buffer) ->
                        flat.slice(Index.range(start, start + count)).copyFrom(fill(in, buffer)));
        return flat;
    }

    /** Writes the elements in row-major order, the least byte first. */
    public static void write(ArrayValues values, OutputStream out) throws IOException {
        HostParts.forEach(values.type(), values.shape().size(), ByteOrder.LITTLE_ENDIAN, (start, count, buffer) -> {
            values.read(start, buffer);
            out.write(buffer.array(), buffer.arrayOffset(), buffer.limit());
        });
    }

    /** Fills a heap buffer up to its limit, and returns it. */
    public static ByteBuffer fill(InputStream in, ByteBuffer buffer) throws IOException {
        if (in.readNBytes(buffer.array(), buffer.arrayOffset(), buffer.limit()) < buffer.limit()) {
            throw new EOFException("it is truncated; copy or save it again");
        }
        return buffer;
    }

    /** Replaces a file only once the new one is whole. */
    public static void save(Path path, FileReplacement.Content content) {
        try {
            FileReplacement.replace(path, content);
        } catch (IOException e) {
            throw failure("Cannot save " + path, e);
        }
    }

    /** Returns the exception for an action, such as "Cannot load a.npy". */
    public static UncheckedIOException failure(String action, IOException cause) {
        // These two carry nothing but a path in their messages.
        String reason = cause instanceof NoSuchFileException
                ? "there is no such file or folder"
                : cause instanceof AccessDeniedException ? "permission is denied" : cause.getMessage();
        return new UncheckedIOException(action + ": " + reason + ".", cause);
    }

    /** Returns a file's text in quotes, short and on one line. */
    public static String quoted(String text) {
        int most = 80;
        return "'" + (text.length() > most ? text.substring(0, most) + "..." : text).replaceAll("\\p{Cntrl}", "?")
                + "'";
    }
}
