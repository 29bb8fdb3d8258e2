package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpbay.array.ArrayService;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.embed.Warpbay;
import io.warpbay.standin.StandIn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Methods without an annotation run in a child JVM. */
class ModelCommandTest {
    static final Path MINILM = StandIn.checkout().resolve("itests/system/target/minilm/all-minilm-l6-v2.onnx");

    @TempDir
    Path folder;

    @Test
    void infoListsPortsAndOperators() throws IOException {
        JsonNode info = new ObjectMapper()
                .readTree(new Child(folder)
                        .warpbay("model", "info", "--json", MINILM)
                        .succeeded()
                        .out());
        assertThat(info.at("/inputs/0"))
                .hasToString(
                        "{\"name\":\"input_ids\",\"dtype\":\"int64\",\"shape\":[\"batch_size\",\"sequence_length\"]}");
        assertThat(info.at("/operators/Softmax").asInt())
                .as("one for each layer")
                .isEqualTo(6);
        assertThat(info.get("unsupported")).isEmpty();
    }

    @Test
    void runWritesTheOutputsAndSparesItsInputs() {
        Child child = new Child(folder).onCpu();
        child.test(this, "writeInputs");
        assertThat(child.warpbay("model", "run", MINILM, "in.npz", "./in.npz").err())
                .contains("would replace");
        assertThat(child.warpbay("model", "run", MINILM, "in.npz", "out.npz")
                        .succeeded()
                        .out())
                .contains("last_hidden_state: float32 [1, 3, 384]");
        child.test(this, "checkOutputs");
    }

    void writeInputs() {
        try (Warpbay warpbay = Warpbay.start();
                Scope scope = warpbay.service(ArrayService.class).openScope()) {
            NDArray tokens = scope.array(new long[] {101, 1037, 102}).reshape(1, 3);
            scope.saveArchive(
                    Path.of("in.npz"),
                    Map.of(
                            "input_ids",
                            tokens,
                            "attention_mask",
                            tokens.onesLike(),
                            "token_type_ids",
                            tokens.zerosLike()));
        }
    }

    /** The values are ONNX Runtime's. */
    void checkOutputs() {
        try (Warpbay warpbay = Warpbay.start();
                Scope scope = warpbay.service(ArrayService.class).openScope()) {
            io.warpbay.testing.ArrayAssertions.assertAllClose(
                    scope.loadArchive(Path.of("out.npz"))
                            .get("last_hidden_state")
                            .slice(Index.at(0), Index.all(), Index.at(0)),
                    scope.array(new float[] {-0.161477f, -0.629158f, 0.090877f}),
                    0,
                    1e-5);
        }
    }
}
