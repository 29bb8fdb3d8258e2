package io.warpbay.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.testing.ArrayAssertions;
import io.warpbay.testkit.TestScopes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Closing the allocator fails a test that has leaked. */
class ArrowArraysTest {
    @AutoClose
    private final BufferAllocator allocator = new RootAllocator();

    @AutoClose
    private final Scope scope = TestScopes.open(DeviceKind.CPU);

    @TempDir
    Path folder;

    /** {@code table.py} has written it with PyArrow: compressed, and in two batches. */
    @Test
    void aFileFromPythonLoads() throws IOException {
        Path file = Files.write(folder.resolve("table.arrow"), sample());

        Map<String, NDArray> columns = ArrowArrays.load(scope, file, "price", "units", "sold", "vector");

        assertThat(columns.get("price").toDoubleArray()).containsExactly(1.5, Double.NaN, -2);
        assertThat(columns.get("units").dtype()).isEqualTo(DType.UINT8);
        assertThat(columns.get("units").toIntArray()).containsExactly(200, 0, 7);
        assertThat(columns.get("sold").toBooleanArray()).containsExactly(true, false, true);
        assertThat(columns.get("vector").toFloatArray()).containsExactly(1, 2, Float.NaN, Float.NaN, 5, 6);
        Map.of(
                        "name",
                        "'name' holds no plain numbers",
                        "gaps",
                        "'gaps' has nulls",
                        "kind",
                        "a dictionary",
                        "cost",
                        "one column 'cost'")
                .forEach((name, cause) -> assertThatThrownBy(() -> ArrowArrays.load(scope, file, name))
                        .hasMessageContainingAll("table.arrow", cause));
    }

    @Test
    void arrowSeesAViewsValues() {
        NDArray view = scope.array(new int[][] {{1, 2, 3}, {4, 5, 6}}).transpose();
        try (VectorSchemaRoot batch =
                ArrowArrays.toBatch(Map.of("pairs", view, "odd", view.sum(1).greater(5)), allocator)) {
            assertThat(batch.getVector("pairs").toString()).isEqualTo("[[1,4], [2,5], [3,6]]");
            assertThat(batch.getVector("odd").toString()).isEqualTo("[false, true, true]");
        }
        assertThatThrownBy(() -> ArrowArrays.toBatch(Map.of("a", view, "b", scope.arange(2)), allocator))
                .hasMessageContaining("as many rows");
        assertThatThrownBy(() -> ArrowArrays.toVector("z", view.astype(DType.BFLOAT16), allocator))
                .hasMessageContaining("no bfloat16");
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"BFLOAT16", "COMPLEX64", "COMPLEX128"})
    void eachTypeAndShapeComesBack(DType type) {
        for (long[] shape : new long[][] {{0}, {13}, {5000}, {0, 3}, {7, 2, 3}}) {
            NDArray array = scope.integers(() -> 1, 0, 3, shape).astype(type);
            try (FieldVector vector = ArrowArrays.toVector("x", array, allocator)) {
                NDArray back = ArrowArrays.toArray(scope, vector);

                assertThat(back.dtype()).isEqualTo(type);
                ArrayAssertions.assertArrayEqual(back, array);
            }
        }
    }

    @Test
    void aDamagedFileIsRefusedByName() throws IOException {
        Random random = new Random(23);
        Path file = folder.resolve("table.arrow");
        Files.write(file, Arrays.copyOf(sample(), 1000));
        assertThatThrownBy(() -> ArrowArrays.load(scope, file, "price"))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("table.arrow");
        for (int round = 0; round < 400; round++) {
            byte[] bytes = sample();
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            Files.write(file, bytes);

            assertThat(catchThrowable(() -> ArrowArrays.load(scope, file, "price", "sold", "vector")))
                    .satisfiesAnyOf(
                            e -> assertThat(e).isNull(), e -> assertThat(e).isInstanceOf(UncheckedIOException.class));
        }
    }

    private static byte[] sample() throws IOException {
        try (InputStream in = ArrowArraysTest.class.getResourceAsStream("/table.arrow")) {
            return in.readAllBytes();
        }
    }
}
