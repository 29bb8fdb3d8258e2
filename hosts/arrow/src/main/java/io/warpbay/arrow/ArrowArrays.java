package io.warpbay.arrow;

import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;

/**
 * Copies between arrays and Arrow's vectors of booleans, integers or floating-point numbers. A list of a fixed size is
 * a further axis.
 *
 * @since 1.1
 */
public final class ArrowArrays {
    private ArrowArrays() {}

    /**
     * Returns a vector's values, with NaN for each null.
     *
     * @throws IllegalArgumentException if it holds other things, or has a null among booleans or integers
     */
    public static NDArray toArray(Scope scope, FieldVector vector) {
        return scope.compute(() -> VectorCopies.read(scope, vector, vector.getName(), vector.getValueCount()));
    }

    /** Returns some columns of a batch by name, or all if none is named. */
    public static Map<String, NDArray> toArrays(Scope scope, VectorSchemaRoot batch, String... columns) {
        List<String> all =
                batch.getFieldVectors().stream().map(FieldVector::getName).toList();
        return scope.compute(() -> {
            Map<String, NDArray> arrays = new LinkedHashMap<>();
            for (String name : columns.length == 0 ? all : List.of(columns)) {
                if (Collections.frequency(all, name) != 1) {
                    throw new IllegalArgumentException(
                            "There must be one column '" + name + "', but the columns are " + all);
                }
                arrays.put(name, toArray(scope, batch.getVector(name)));
            }
            return arrays;
        });
    }

    /** Returns a new vector with a value for each position on an array's first axis. The caller closes it. */
    public static FieldVector toVector(String name, NDArray array, BufferAllocator allocator) {
        if (array.ndim() == 0 || Math.max(array.size(), array.shape()[0]) > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("A vector needs an axis and fewer than 2^31 values, but '" + name
                    + "' has the shape " + Arrays.toString(array.shape()));
        }
        FieldVector vector =
                ArrowTypes.fieldFor(name, array.dtype(), array.shape()).createVector(allocator);
        try {
            vector.setInitialCapacity((int) array.shape()[0]);
            vector.allocateNew();
            array.scope().compute(() -> VectorCopies.write(array.reshape(-1), vector, (int) array.shape()[0]));
            return vector;
        } catch (RuntimeException e) {
            vector.close();
            throw e;
        }
    }

    /** Returns a new batch with a column for each array, all of which have as many rows. The caller closes it. */
    public static VectorSchemaRoot toBatch(Map<String, NDArray> columns, BufferAllocator allocator) {
        List<FieldVector> vectors = new ArrayList<>();
        try {
            columns.forEach((name, array) -> vectors.add(toVector(name, array, allocator)));
            if (vectors.stream().map(FieldVector::getValueCount).distinct().count() > 1) {
                throw new IllegalArgumentException("The columns " + columns.keySet() + " must have as many rows, not "
                        + vectors.stream().map(FieldVector::getValueCount).toList());
            }
            return new VectorSchemaRoot(vectors);
        } catch (RuntimeException e) {
            vectors.forEach(FieldVector::close);
            throw e;
        }
    }

    /**
     * Reads columns of an Arrow IPC file, which is also called Feather, as {@link #toArrays} does. Its batches are
     * joined.
     *
     * @throws UncheckedIOException if it cannot be read, is damaged, or lacks such a column
     */
    public static Map<String, NDArray> load(Scope scope, Path file, String... columns) {
        return scope.compute(() -> IpcFiles.read(scope, file, batch -> toArrays(scope, batch, columns)));
    }
}
