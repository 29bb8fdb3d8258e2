package io.warpbay.arrow;

import io.warpbay.WarpbayException;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileReader;

/** Reads Arrow's files. */
final class IpcFiles {
    /** The limit on memory follows the file's size, so that a damaged length is refused before it is allocated. */
    private static final long MOST_EXPANSION = 1000;

    private static final long LEAST_LIMIT = 64 << 20;

    private IpcFiles() {}

    /** Joins what a function makes of each batch. The parts stay in the scope. */
    static Map<String, NDArray> read(Scope scope, Path file, Function<VectorSchemaRoot, Map<String, NDArray>> copy) {
        try (SeekableByteChannel channel = Files.newByteChannel(file);
                FileMemory memory = new FileMemory();
                ArrowFileReader reader = new ArrowFileReader(
                        channel,
                        memory.allocator(LEAST_LIMIT + MOST_EXPANSION * channel.size()),
                        CommonsCompressionFactory.INSTANCE)) {
            // The empty batch before the first gives the columns of a file that has none.
            List<Map<String, NDArray>> batches = new ArrayList<>(List.of(copy.apply(reader.getVectorSchemaRoot())));
            while (reader.loadNextBatch()) {
                batches.add(copy.apply(reader.getVectorSchemaRoot()));
            }
            Map<String, NDArray> arrays = new LinkedHashMap<>();
            batches.get(0)
                    .keySet()
                    .forEach(name -> arrays.put(
                            name,
                            scope.concat(
                                            0,
                                            batches.stream()
                                                    .map(batch -> batch.get(name))
                                                    .toArray(NDArray[]::new))
                                    .eval()));
            return arrays;
        } catch (WarpbayException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // Arrow reports a damaged file by whatever exception its parser meets.
            throw new UncheckedIOException(
                    "Cannot load " + file + " as an Arrow IPC file: " + e,
                    e instanceof IOException io ? io : new IOException(e));
        }
    }
}
