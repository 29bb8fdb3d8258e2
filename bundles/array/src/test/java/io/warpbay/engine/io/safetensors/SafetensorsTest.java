package io.warpbay.engine.io.safetensors;

import static io.warpbay.testing.ArrayAssertions.assertArrayEqual;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.testkit.NumPy;
import io.warpbay.testkit.OnEveryDevice;
import io.warpbay.testkit.TestScopes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sample files are from the format's own Python package. */
@Tag("not-emulated")
class SafetensorsTest {
    @TempDir
    Path folder;

    @OnEveryDevice
    void aFileOfEveryTypeLoadsAndSurvivesBeingSavedAgain(DeviceKind kind) throws IOException {
        try (Scope scope = TestScopes.open(kind)) {
            Path again = folder.resolve("again.safetensors");
            scope.saveSafetensors(again, scope.loadSafetensors(fileOf(sample("all"))));

            Map<String, NDArray> arrays = scope.loadSafetensors(again);

            assertThat(arrays).hasSize(16);
            assertThat(arrays.get("größe \"0\"").toDouble()).isEqualTo(2.5);
            assertThat(arrays.get("empty").shape()).containsExactly(3, 0);
            for (DType type : EnumSet.complementOf(EnumSet.of(DType.COMPLEX128))) {
                assertThat(arrays.get(type.toString()).dtype()).isEqualTo(type);
                assertArrayEqual(
                        arrays.get(type.toString()),
                        scope.arange(6).reshape(2, 3).multiply(5).astype(type));
            }
        }
    }

    @Test
    void aSavedFileHasThePackagesBytes() {
        try (Scope scope = TestScopes.open(DeviceKind.CPU)) {
            NDArray view = scope.array(new int[][] {{0, 15}, {5, 20}, {10, 25}}).transpose();
            Path file = folder.resolve("two.safetensors");

            scope.saveSafetensors(
                    file,
                    Map.of("b", view.astype(DType.INT8), "a", view.astype(DType.FLOAT64)),
                    Map.of("format", "pt"));

            assertThatThrownBy(() -> scope.saveSafetensors(file, Map.of("z", view.astype(DType.COMPLEX128))))
                    .hasMessageContaining("no complex128");
            assertThat(file).hasBinaryContent(sample("two"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"w":{"dtype":"F32","shape":[3],"data_offsets":[0,12]}}                                     | truncated
            {"w":{"dtype":"F32","shape":[1],"data_offsets":[0,4]}}                                      | too long
            {"w":{"dtype":"F32","shape":[100000000000],"data_offsets":[0,400000000000]}}                | truncated
            {"w":{"dtype":"F32","shape":[4294967296,4294967296],"data_offsets":[0,8]}}                  | shape of 'w'
            {"w":{"dtype":"F32","shape":[3],"data_offsets":[0,8]}}                                      | do not fit
            {"w":{"dtype":"U8","shape":[4],"data_offsets":[4,8]}}                                       | does not begin
            {"w":{"dtype":"F64","shape":[],"data_offsets":[0,8]},"w":{}}                                | Duplicate
            {"w":{"dtype":"F64","shape":[1.0],"data_offsets":[0,8]}}                                    | damaged
            {"w":{"dtype":"F64"                                                                         | damaged
            """)
    void aDamagedHeaderIsNamed(String header, String cause) throws IOException {
        assertRefused(withHeader(header), cause);
    }

    @Test
    void otherFilesAreNamed() throws IOException {
        assertRefused(sample("float8"), "'w' has the type 'F8_E4M3'");
        assertRefused("version https://git-lfs".getBytes(UTF_8), "Git LFS");
        assertRefused(new byte[3], "truncated");
        assertRefused(withHeader("{\"__metadata__\":" + "[".repeat(100_000)), "nesting depth");
    }

    @Test
    void noChangedByteGivesAnotherException() throws IOException {
        Random random = new Random(23);
        try (Scope scope = TestScopes.open(DeviceKind.CPU)) {
            for (int round = 0; round < 500; round++) {
                byte[] bytes = sample("two");
                bytes[random.nextInt(bytes.length)] =
                        (byte) (round % 2 == 0 ? random.nextInt() : "019-[]{},:\"".charAt(random.nextInt(11)));
                Path file = fileOf(bytes);

                assertThat(catchThrowable(() -> scope.loadSafetensors(file)))
                        .satisfiesAnyOf(
                                e -> assertThat(e).isNull(),
                                e -> assertThat(e).isInstanceOf(UncheckedIOException.class));
            }
        }
    }

    private void assertRefused(byte[] bytes, String cause) throws IOException {
        Path file = fileOf(bytes);
        try (Scope scope = TestScopes.open(DeviceKind.CPU)) {
            assertThatThrownBy(() -> scope.loadSafetensors(file))
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessageContainingAll(file.toString(), cause);
        }
    }

    private static byte[] withHeader(String header) {
        return ByteBuffer.allocate(16 + header.length())
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(header.length())
                .put(header.getBytes(UTF_8))
                .array();
    }

    private static byte[] sample(String name) {
        return NumPy.bytes(NumPy.CASES.get("safetensors").get(name)).array();
    }

    private Path fileOf(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("model.safetensors"), bytes);
    }
}
