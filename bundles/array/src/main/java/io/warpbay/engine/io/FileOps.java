package io.warpbay.engine.io;

import io.warpbay.array.FileFunctions;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.engine.io.csv.CsvFiles;
import io.warpbay.engine.io.npy.NpyFiles;
import io.warpbay.engine.io.safetensors.SafetensorsFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Implements {@link FileFunctions}. */
public interface FileOps extends Scope {
    @Override
    default NDArray load(Path file) {
        return NpyFiles.load(this, file);
    }

    @Override
    default Map<String, NDArray> loadArchive(Path file) {
        return NpyFiles.loadArchive(this, file);
    }

    @Override
    default void saveArchive(Path file, Map<String, NDArray> arrays) {
        List<String> names = List.copyOf(arrays.keySet());
        ArraySnapshot.using(
                names.stream().map(arrays::get).toList(), values -> NpyFiles.saveArchive(names, values, file));
    }

    @Override
    default Map<String, NDArray> loadSafetensors(Path file) {
        return SafetensorsFiles.load(this, file);
    }

    @Override
    default void saveSafetensors(Path file, Map<String, NDArray> arrays) {
        saveSafetensors(file, arrays, Map.of());
    }

    @Override
    default void saveSafetensors(Path file, Map<String, NDArray> arrays, Map<String, String> metadata) {
        List<String> names = List.copyOf(arrays.keySet());
        ArraySnapshot.using(
                names.stream().map(arrays::get).toList(),
                values -> SafetensorsFiles.save(names, values, metadata, file));
    }

    @Override
    default Map<String, NDArray> loadCsv(Path file, String... columns) {
        return CsvFiles.load(this, file, Optional.empty(), List.of(columns));
    }

    @Override
    default Map<String, NDArray> loadCsv(Path file, Locale numbers, String... columns) {
        return CsvFiles.load(this, file, Optional.of(numbers), List.of(columns));
    }
}
