package io.warpbay.models.onnx;

import static io.warpbay.models.onnx.Proto.FLOAT;
import static io.warpbay.models.onnx.Proto.graph;
import static io.warpbay.models.onnx.Proto.model;
import static io.warpbay.models.onnx.Proto.node;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.device.DeviceService;
import io.warpbay.onnx.OnnxModels;
import io.warpbay.onnx.Precision;
import io.warpbay.onnx.UnsupportedModelException;
import io.warpbay.testkit.TestScopes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Isolated("It watches the device's memory")
class LoadingTest {
    private final OnnxModels models = new OnnxComponent(TestScopes.service(DeviceService.class));
    private final Scope scope = TestScopes.open(DeviceKind.CPU);

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        scope.close();
    }

    @Test
    void allThatIsMissingIsNamedAtOnce() throws IOException {
        Proto graph = graph("a = Det x", "b = Relu a", "c = Bad\nLine b")
                .with(
                        1,
                        node("d = FusedGelu c").with(7, "com.example"),
                        node("y = Pad d d").attribute("mode", "mirror"))
                .input("x", FLOAT)
                .input("text", Proto.STRING)
                .output("y", FLOAT);
        Path file = save(model(17, graph));
        assertThatThrownBy(() -> models.load(scope, file))
                .isInstanceOf(UnsupportedModelException.class)
                .hasMessageContainingAll(
                        file.toString(),
                        "Bad?Line; Det; Pad with mode=mirror; com.example.FusedGelu; the type of 'text'");
        assertThat(models.describe(file).operators()).containsEntry("Relu", 1).hasSize(5);
        assertThatThrownBy(() -> models.load(
                        scope,
                        save(model(9, graph("y = Relu x").input("x", FLOAT).output("y", FLOAT)))))
                .hasMessageContaining("opset 9");
    }

    @Test
    void externalDataIsReadFromItsOffset() throws IOException {
        Files.write(Files.createDirectories(folder.resolve("model/data")).resolve("w.bin"), Proto.floats(9, 1, 2, 9));
        Path file = save(external("data/w.bin", 4));
        assertThat(models.load(scope, file).run(Map.of()).get("y").toFloatArray())
                .containsExactly(-1, -2);
        assertThatThrownBy(
                        () -> models.load(scope, new ByteArrayInputStream(Files.readAllBytes(file)), Precision.EXACT))
                .hasMessageContaining("load it from its file");
        assertThatThrownBy(() -> models.load(scope, save(external("data/w.bin", 12))))
                .hasMessageContaining("'w' needs 8 bytes for its shape [2], but has 4");
        assertThatThrownBy(() -> models.load(scope, save(external("gone.bin", 0))))
                .hasMessageContaining("'gone.bin' is missing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../secret", "link", "%s/secret", "../nothing"})
    void externalDataStaysInTheModelsFolder(String location) throws IOException {
        Path file = save(external(location.formatted(folder), 0));
        Files.createSymbolicLink(
                file.resolveSibling("link"), Files.write(folder.resolve("secret"), Proto.floats(1, 2)));
        assertThatThrownBy(() -> models.load(scope, file))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("outside the model's folder");
    }

    @Test
    void whatIsNoModelIsRefusedByName() throws IOException {
        Path file = folder.resolve("m.onnx");
        assertThatThrownBy(() -> models.load(scope, file))
                .hasMessage("Cannot load " + file + ": there is no such file.");
        for (String text : List.of("", "version 1\noid sha256:0\nsize 90387606\n", "<html></html>")) {
            Files.writeString(file, text);
            assertThatThrownBy(() -> models.load(scope, file))
                    .hasMessageContainingAll(file.toString(), "no ONNX model");
        }
        try (java.io.RandomAccessFile sparse = new java.io.RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(3L << 30);
        }
        assertThatThrownBy(() -> models.load(scope, file))
                .hasMessageContainingAll(file.toString(), "2 GiB", "external data");
    }

    @Test
    void aShapeIsNotTrustedBeyondItsData() {
        assertThatThrownBy(() -> models.load(
                        scope,
                        save(model(17, graph("y = Neg w").output("y", FLOAT).weights("w", new long[] {1L << 40}, 1)))))
                .hasMessageContaining("but has 4");
    }

    @Test
    void aFunctionThatCallsItselfIsRefused() {
        Proto function = new Proto().with(1, "F").with(4, "a").with(5, "c").with(7, node("b = F a"), node("c = F b"));
        assertThatThrownBy(() -> models.load(
                        scope,
                        save(model(17, graph("y = F x").input("x", FLOAT).output("y", FLOAT))
                                .with(25, function))))
                .hasMessageContaining("32 deep");
    }

    @Test
    void aDamagedModelLoadsOrIsRefusedAndLeavesNothing() {
        byte[] whole = model(
                        17,
                        graph("p = MatMul x w", "y = Gather p i")
                                .input("x", FLOAT, "n", 2)
                                .output("y", FLOAT)
                                .weights("w", new long[] {2, 1}, 1, 2)
                                .integers("i", new long[] {1}, 0))
                .bytes();
        long before = scope.device().memory().usedBytes();
        Random random = new Random(3);
        int refused = 0;
        for (int round = 0; round < 3000; round++) {
            byte[] damaged = Arrays.copyOf(whole, round < whole.length - 1 ? round + 1 : whole.length);
            damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
            try {
                models.load(scope, new ByteArrayInputStream(damaged), Precision.EXACT)
                        .close();
            } catch (UncheckedIOException | UnsupportedModelException e) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(1500);
        assertThat(scope.device().memory().usedBytes()).isEqualTo(before);
    }

    private static Proto external(String location, int offset) {
        Proto weights = Proto.tensor("w", FLOAT, 2)
                .with(14, 1)
                .with(
                        13,
                        new Proto().with(1, "location").with(2, location),
                        new Proto().with(1, "offset").with(2, "" + offset));
        return model(17, graph("y = Neg w").with(5, weights).output("y", FLOAT));
    }

    private Path save(Proto model) throws IOException {
        return Files.write(Files.createDirectories(folder.resolve("model")).resolve("m.onnx"), model.bytes());
    }
}
