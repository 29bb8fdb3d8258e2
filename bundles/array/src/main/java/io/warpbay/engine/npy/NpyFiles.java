package io.warpbay.engine.npy;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.internal.backend.Layout;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;
import java.util.stream.IntStream;

/** Reads and writes NumPy's {@code .npy} files, through a buffer of bounded size. */
public final class NpyFiles {
    private static final int CHUNK_BYTES = 16 << 20;

    private NpyFiles() {}

    /** Implements {@link Scope#load}. */
    public static NDArray load(Scope scope, Path path) {
        try (FileChannel file = FileChannel.open(path);
                Scope temporaries = scope.openScope()) {
            NpyHeader header = NpyHeader.read(file);
            long bytes = header.shape().size() * header.type().bytes();
            if (file.size() - file.position() < bytes) {
                throw new IOException("it is truncated: its shape " + header.shape() + " needs " + bytes
                        + " bytes of values, but it has " + (file.size() - file.position())
                        + "; copy or save it again");
            }
            NDArray flat = temporaries.empty(header.type(), header.shape().size());
            inChunks(flat, header.order(), (part, buffer) -> part.copyFrom(fill(file, buffer)));
            long[] shape = header.shape().shape();
            if (!header.columnMajor()) {
                return flat.reshape(shape).moveTo(scope);
            }
            long[] reversed = IntStream.range(0, shape.length)
                    .mapToLong(axis -> shape[shape.length - 1 - axis])
                    .toArray();
            return flat.reshape(reversed).transpose().copy().eval().moveTo(scope);
        } catch (IOException e) {
            throw failure("Cannot load ", path, e);
        }
    }

    /** Implements {@link NDArray#save}. */
    public static void save(NDArray array, Path path) {
        if (array.dtype() == DType.BFLOAT16) {
            throw new IllegalArgumentException(
                    "The .npy format has no bfloat16; save astype(FLOAT32), which loses nothing");
        }
        try (Scope temporaries = array.scope().openScope()) {
            NDArray flat = temporaries.borrow(array).reshape(array.size());
            NpyHeader header = new NpyHeader(array.dtype(), ByteOrder.LITTLE_ENDIAN, false, Layout.of(array.shape()));
            boolean replaces = Files.exists(path);
            if (replaces && !Files.isRegularFile(path)) {
                throw new IOException("it is a folder or a device; name a file");
            }
            Path target = replaces ? path.toRealPath() : path;
            Path draft = target.resolveSibling("." + UUID.randomUUID() + ".part");
            try (FileChannel file = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
                if (replaces && old != null) {
                    Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
                }
                drain(header.toBytes(), file);
                inChunks(flat, header.order(), (part, buffer) -> {
                    part.copyTo(buffer);
                    drain(buffer, file);
                });
                file.force(false);
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw failure("Cannot save ", path, e);
        }
    }

    static ByteBuffer fill(FileChannel file, ByteBuffer buffer) throws IOException {
        while (buffer.hasRemaining()) {
            if (file.read(buffer) < 0) {
                throw new EOFException("it is truncated; copy or save it again");
            }
        }
        return buffer.flip();
    }

    private static void drain(ByteBuffer buffer, FileChannel file) throws IOException {
        while (buffer.hasRemaining()) {
            file.write(buffer);
        }
    }

    private static void inChunks(NDArray flat, ByteOrder order, Transfer transfer) throws IOException {
        int width = flat.dtype().bytes();
        ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(CHUNK_BYTES, flat.size() * width))
                .order(order);
        for (long start = 0; start < flat.size(); start += CHUNK_BYTES / width) {
            try (NDArray part = flat.slice(Index.range(start, start + CHUNK_BYTES / width))) {
                transfer.run(part, buffer.clear().limit((int) part.size() * width));
            }
        }
    }

    private static UncheckedIOException failure(String action, Path path, IOException cause) {
        // These two carry nothing but a path in their messages.
        String reason = cause instanceof NoSuchFileException
                ? "there is no such file or folder"
                : cause instanceof AccessDeniedException ? "permission is denied" : cause.getMessage();
        return new UncheckedIOException(action + path + ": " + reason + ".", cause);
    }

    private interface Transfer {
        void run(NDArray part, ByteBuffer buffer) throws IOException;
    }
}
