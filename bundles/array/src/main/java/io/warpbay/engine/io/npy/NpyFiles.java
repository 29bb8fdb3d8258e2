package io.warpbay.engine.io.npy;

import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.engine.io.file.ArrayFiles;
import io.warpbay.engine.io.file.ArrayValues;
import io.warpbay.internal.math.Temporaries;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads and writes NumPy's {@code .npy} files and {@code .npz} archives. */
public final class NpyFiles {
    private static final Logger LOG = LoggerFactory.getLogger(NpyFiles.class);
    private static final String SUFFIX = ".npy";

    private NpyFiles() {}

    /** Implements {@link Scope#load}. */
    public static NDArray load(Scope scope, Path path) {
        try (InputStream in = Files.newInputStream(path)) {
            return NpyFormat.read(scope, in, Files.size(path));
        } catch (IOException e) {
            throw ArrayFiles.failure("Cannot load " + path, e);
        }
    }

    /** Implements {@link Scope#loadArchive}. */
    public static Map<String, NDArray> loadArchive(Scope scope, Path path) {
        if (path.getFileSystem().equals(FileSystems.getDefault())) {
            return loadArchive(scope, path, path);
        }
        // An archive's directory is at its end, and a file within a jar can only be read from its start.
        try {
            Path copy = Files.createTempFile("warpbay", ".npz");
            try (OutputStream out = Files.newOutputStream(copy)) {
                Files.copy(path, out);
                return loadArchive(scope, copy, path);
            } finally {
                Files.delete(copy);
            }
        } catch (IOException e) {
            throw ArrayFiles.failure("Cannot load " + path, e);
        }
    }

    private static Map<String, NDArray> loadArchive(Scope scope, Path file, Path path) {
        String subject = path.toString();
        UncheckedIOException skipped = null;
        try (Temporaries temps = Temporaries.in(scope);
                ZipFile archive = new ZipFile(file.toFile())) {
            Map<String, NDArray> arrays = new LinkedHashMap<>();
            for (ZipEntry entry : Collections.list(archive.entries())) {
                // A tool that packs the arrays again may add folders and notes of its own.
                if (entry.getName().toLowerCase(Locale.ROOT).endsWith(SUFFIX)
                        && !entry.getName().startsWith("__MACOSX/")) {
                    String name = entry.getName().substring(0, entry.getName().length() - SUFFIX.length());
                    subject = "'" + name.replaceAll("\\p{Cntrl}", "?") + "' from " + path;
                    try {
                        if (arrays.put(name, read(temps.scope(), archive, entry)) != null) {
                            throw new IOException("there are two arrays of that name; save the archive again");
                        }
                    } catch (NpyHeader.NotNumbers e) {
                        LOG.info("Left out {}: {}", subject.replaceAll("\\p{Cntrl}", "?"), e.getMessage());
                        skipped = ArrayFiles.failure("Cannot load " + subject, e);
                    }
                }
            }
            if (arrays.isEmpty() && skipped != null) {
                throw skipped;
            }
            if (arrays.isEmpty() && archive.size() > 0) {
                throw new IOException("it holds no .npy file; write it with numpy.savez");
            }
            arrays.values().forEach(temps::keep);
            return Collections.unmodifiableMap(arrays);
        } catch (ZipException e) {
            throw ArrayFiles.failure(
                    "Cannot load " + subject,
                    new IOException(
                            "it is damaged, or no .npz archive (" + e.getMessage() + "); a .npy file is read with load",
                            e));
        } catch (IOException e) {
            throw ArrayFiles.failure("Cannot load " + subject, e);
        }
    }

    /** Implements {@link NDArray#save}. */
    public static void save(ArrayValues values, Path path) {
        ArrayFiles.save(path, out -> NpyFormat.write(values, out));
    }

    /** Implements {@link Scope#saveArchive}. */
    public static void saveArchive(List<String> names, List<ArrayValues> arrays, Path path) {
        ArrayFiles.save(path, out -> {
            // Closing frees the deflater, and must not close the file.
            OutputStream unclosed = new BufferedOutputStream(out) {
                @Override
                public void close() throws IOException {
                    flush();
                }
            };
            try (ZipOutputStream archive = new ZipOutputStream(unclosed)) {
                archive.setLevel(Deflater.NO_COMPRESSION);
                for (int i = 0; i < names.size(); i++) {
                    archive.putNextEntry(new ZipEntry(names.get(i) + SUFFIX));
                    NpyFormat.write(arrays.get(i), archive);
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
}
