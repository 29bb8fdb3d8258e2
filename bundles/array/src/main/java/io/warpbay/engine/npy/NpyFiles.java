package io.warpbay.engine.npy;

import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.internal.math.Work;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Reads and writes NumPy's {@code .npy} files and {@code .npz} archives. */
public final class NpyFiles {
    private static final String SUFFIX = ".npy";

    private NpyFiles() {}

    /** Implements {@link Scope#load}. */
    public static NDArray load(Scope scope, Path path) {
        try (InputStream in = Files.newInputStream(path)) {
            return NpyFormat.read(scope, in, Files.size(path));
        } catch (IOException e) {
            throw failure("Cannot load " + path, e);
        }
    }

    /** Implements {@link Scope#loadArchive}. */
    public static Map<String, NDArray> loadArchive(Scope scope, Path path) {
        String subject = path.toString();
        try (Work work = Work.in(scope);
                ZipFile archive = new ZipFile(path.toFile())) {
            Map<String, NDArray> arrays = new LinkedHashMap<>();
            for (ZipEntry entry : Collections.list(archive.entries())) {
                // A tool that packs the arrays again may add folders and notes of its own.
                if (entry.getName().toLowerCase(Locale.ROOT).endsWith(SUFFIX)
                        && !entry.getName().startsWith("__MACOSX/")) {
                    String name = entry.getName().substring(0, entry.getName().length() - SUFFIX.length());
                    subject = "'" + name.replaceAll("\\p{Cntrl}", "?") + "' from " + path;
                    if (arrays.put(name, read(work.scope(), archive, entry)) != null) {
                        throw new IOException("there are two arrays of that name; save the archive again");
                    }
                }
            }
            if (arrays.isEmpty() && archive.size() > 0) {
                throw new IOException("it holds no .npy file; write it with numpy.savez");
            }
            arrays.values().forEach(work::keep);
            return Collections.unmodifiableMap(arrays);
        } catch (ZipException e) {
            throw failure(
                    "Cannot load " + subject,
                    new IOException(
                            "it is damaged, or no .npz archive (" + e.getMessage() + "); a .npy file is read with load",
                            e));
        } catch (IOException e) {
            throw failure("Cannot load " + subject, e);
        }
    }

    /** Implements {@link NDArray#save}. */
    public static void save(NDArray array, Path path) {
        replace(path, out -> NpyFormat.write(array, out));
    }

    /** Implements {@link Scope#saveArchive}. */
    public static void saveArchive(Map<String, NDArray> arrays, Path path) {
        replace(path, out -> {
            try (ZipOutputStream archive = new ZipOutputStream(new BufferedOutputStream(out))) {
                archive.setLevel(Deflater.NO_COMPRESSION);
                for (Map.Entry<String, NDArray> each : arrays.entrySet()) {
                    archive.putNextEntry(new ZipEntry(each.getKey() + SUFFIX));
                    NpyFormat.write(each.getValue(), archive);
                }
            }
        });
    }

    private static NDArray read(Scope scope, ZipFile archive, ZipEntry entry) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(archive.getInputStream(entry), new CRC32())) {
            NDArray array = NpyFormat.read(scope, in, entry.getSize());
            if (in.getChecksum().getValue() != entry.getCrc()) {
                throw new IOException("it does not match its checksum; copy or save it again");
            }
            return array;
        }
    }

    private static void replace(Path path, Content content) {
        try {
            boolean replaces = Files.exists(path);
            if (replaces && !Files.isRegularFile(path)) {
                throw new IOException("it is a folder or a device; name a file");
            }
            Path target = replaces ? path.toRealPath() : path;
            Path draft = target.resolveSibling("." + UUID.randomUUID() + ".part");
            try (FileChannel file = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
                    OutputStream out = Files.newOutputStream(draft)) {
                PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
                if (replaces && old != null) {
                    Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
                }
                content.writeTo(out);
                file.force(false);
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw failure("Cannot save " + path, e);
        }
    }

    private static UncheckedIOException failure(String action, IOException cause) {
        // These two carry nothing but a path in their messages.
        String reason = cause instanceof NoSuchFileException
                ? "there is no such file or folder"
                : cause instanceof AccessDeniedException ? "permission is denied" : cause.getMessage();
        return new UncheckedIOException(action + ": " + reason + ".", cause);
    }

    private interface Content {
        void writeTo(OutputStream out) throws IOException;
    }
}
