package io.warpbay.array;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The files that a scope reads and writes.
 *
 * @since 1.1
 */
@ProviderType
public interface FileFunctions {
    /**
     * Reads a NumPy {@code .npy} file.
     *
     * @throws UncheckedIOException if it cannot be read, is damaged or holds an unsupported type
     */
    NDArray load(Path file);

    /**
     * Reads the arrays of a NumPy {@code .npz} archive, compressed or not, by name and in its order. Those of text,
     * dates, records or objects are left out.
     *
     * @throws UncheckedIOException as {@link #load} does
     */
    Map<String, NDArray> loadArchive(Path file);

    /**
     * Writes arrays as an uncompressed {@code .npz} archive.
     *
     * @throws UncheckedIOException as {@link NDArray#save} does
     */
    void saveArchive(Path file, Map<String, NDArray> arrays);

    /**
     * Reads the arrays of a safetensors file by name. Their values pass through a buffer of 16 MiB.
     *
     * @throws UncheckedIOException as {@link #load} does
     */
    Map<String, NDArray> loadSafetensors(Path file);

    /**
     * Writes arrays as a safetensors file.
     *
     * @throws UncheckedIOException as {@link NDArray#save} does
     */
    void saveSafetensors(Path file, Map<String, NDArray> arrays);

    /** As {@link #saveSafetensors(Path, Map)}, with the file's free notes. */
    void saveSafetensors(Path file, Map<String, NDArray> arrays, Map<String, String> metadata);

    /**
     * Reads some columns of a CSV file in UTF-8 as float64 vectors, under the given names. The header is the row that
     * has them, in any case; commas, semicolons, tabs or bars part the fields. Empty rows are skipped, and an empty
     * cell is NaN.
     *
     * @throws UncheckedIOException with the line, if a cell is no number or could be read in two ways
     */
    Map<String, NDArray> loadCsv(Path file, String... columns);

    /** As {@link #loadCsv(Path, String...)}, for numbers with a locale's decimal mark. */
    Map<String, NDArray> loadCsv(Path file, Locale numbers, String... columns);
}
